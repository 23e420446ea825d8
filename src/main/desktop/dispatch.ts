import { failureOf, type Result, UserError, userMessage } from '../../core/errors.ts'
import { contract, type Handlers, type RequestName } from '../../shared/contract.ts'

/** Checks a message from the window against the contract, and runs its handler. Never throws. */
export async function dispatch(handlers: Handlers, name: unknown, argument: unknown): Promise<Result> {
  try {
    if (typeof name !== 'string' || !Object.hasOwn(contract, name)) throw new UserError('Unknown request.')
    const checked = contract[name as RequestName].argument.safeParse(argument)
    if (!checked.success)
      throw new UserError(`Urform cannot take that input. ${checked.error.issues[0]?.message}.`)
    return { ok: true, value: await handlers[name as RequestName](checked.data as never) }
  } catch (error) {
    if (error instanceof UserError) console.info(`${name} was refused: ${error.message}`)
    else console.error(name, error)
    return failureOf(new UserError(userMessage(error)))
  }
}
