import { messageOf, UserError } from '../../core/errors.ts'
import { contract, type Handlers, type Reply, type RequestName } from '../../shared/contract.ts'

/** Checks a message from the window against the contract, and runs its handler. Never throws. */
export async function dispatch(handlers: Handlers, name: unknown, argument: unknown): Promise<Reply> {
  if (typeof name !== 'string' || !Object.hasOwn(contract, name))
    return { ok: false, message: 'Unknown request.' }
  const checked = contract[name as RequestName].argument.safeParse(argument)
  if (!checked.success) {
    return { ok: false, message: `Urform cannot take that input. ${checked.error.issues[0]?.message}.` }
  }
  try {
    return { ok: true, value: await handlers[name as RequestName](checked.data as never) }
  } catch (error) {
    if (error instanceof UserError) {
      console.info(`${name} was refused: ${error.message}`)
      return { ok: false, message: error.message }
    }
    console.error(name, error)
    return { ok: false, message: `Something went wrong inside Urform: ${messageOf(error)}` }
  }
}
