import type { Extra } from '../../../core/dataset.ts'
import { splitComment } from '../../../core/laws/tokens.ts'

/** A table's second column of notes is kept as it is, under a header such as `Comments_2` or `My remarks`. */
export function isNoteHeader(header: string): boolean {
  const words = header.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
  return /(?<!\p{L})((foot)?notes?|comments?|commentary|remarks?|to.?do)(?!\p{L})/iu.test(words)
}

export function withoutNoteColumns(extra: Extra): Extra {
  return Object.fromEntries(Object.entries(extra).filter(([header]) => !isNoteHeader(header)))
}

/** Sound laws without their comments. A line that was only a comment goes. */
export function withoutComments(laws: string): string {
  return laws
    .split(/\r\n?|\n/)
    .map(splitComment)
    .filter(([rule, comment]) => comment === '' || rule.trim() !== '')
    .map(([rule, comment]) => (comment === '' ? rule : rule.trimEnd()))
    .join('\n')
}
