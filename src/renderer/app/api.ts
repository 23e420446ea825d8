import type { Answer, Argument, Bridge, RequestName } from '../../shared/contract.ts'

declare global {
  interface Window {
    urform: Bridge
  }
}

type Arguments<Name extends RequestName> = undefined extends Argument<Name> ? [] : [Argument<Name>]

/** Asks the main process. A failure is thrown with a message that is fit to show. */
export async function ask<Name extends RequestName>(
  name: Name,
  ...[argument]: Arguments<Name>
): Promise<Answer<Name>> {
  // Vue's reactive proxies cannot be cloned across the bridge.
  const plain: unknown = argument === undefined ? undefined : JSON.parse(JSON.stringify(argument))
  const reply = await window.urform.request(name, plain)
  if (!reply.ok) throw new Error(reply.message)
  return reply.value as Answer<Name>
}

export const listen: Bridge['listen'] = (name, listener) => window.urform.listen(name, listener)
