import type { Extra } from '../lexicon/dataset.ts'
import { splitComment } from '../laws/tokens.ts'
import { isNoteHeader } from '../lexicon/note-headers.ts'

/** A table's second column of notes is one of its kept columns. */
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
