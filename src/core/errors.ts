/** A failure that the user can understand and act on. Its message is shown as it is, without a stack trace. */
export class UserError extends Error {
  override name = 'UserError'
}

/** Ends work that was stopped on purpose. */
export class Cancelled extends UserError {
  constructor(message = 'Cancelled. The project is unchanged.') {
    super(message)
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** What the user is told of any failure. */
export function userMessage(error: unknown): string {
  return error instanceof UserError
    ? error.message
    : `Something went wrong inside Urform: ${messageOf(error)}`
}

/** The one shape in which success or failure crosses from one process to another. */
export type Result<Value = unknown> =
  { ok: true; value: Value } | { ok: false; message: string; forUser: boolean }

export function failureOf(error: unknown): Result<never> {
  return { ok: false, message: messageOf(error), forUser: error instanceof UserError }
}

/** The value, or the failure thrown again. */
export function unwrap<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value
  throw new (result.forUser ? UserError : Error)(result.message)
}
