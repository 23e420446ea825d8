/** A failure that the user can understand and act on. Its message is shown as it is, without a stack trace. */
export class UserError extends Error {
  override name = 'UserError'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
