import { sourceName } from './names.ts'
import type { Habit, SourceSplit } from './splits.ts'

const described = ({ source, reflex, count, total }: Habit): string =>
  `${reflex || '∅'} in ${sourceName(source)} (${count} of ${total})`

/** Such as `*u is o in Lee 1999 (21 of 22), but u in Meier 2005 (30 of 30)`. */
export function describeSplit({ proto, odd, usual }: SourceSplit): string {
  return `*${proto} is ${described(odd)}, but ${described(usual)}`
}

/** What heads a draft of sound laws, as comments. */
export function splitComments(splits: readonly SourceSplit[]): string {
  const lines = splits.map((split) => `; ${describeSplit(split)}.\n`).join('')
  return lines && `; No law is drafted for what follows the source and no environment:\n${lines}`
}
