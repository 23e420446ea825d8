/** What a cell says of a form in braces, as in `ka {doubtful, loan, exception: taboo}`. */
export interface Marks {
  doubtful?: boolean
  loan?: boolean
  /** The reason, which may be empty. */
  exception?: string
}

/** Reads what stands between the braces. Null unless all of it is marks. An exception's reason runs to the end. */
export function readMarks(text: string): Marks | null {
  const [, words = '', reason] = /^([^:]*)(?::(.*))?$/s.exec(text) ?? []
  const names = words
    .split(/[,;]/)
    .map((word) => word.trim().normalize('NFKC').toLowerCase().replace(/\.$/, ''))
  if (reason !== undefined && names.at(-1) !== 'exception') return null
  const marks: Marks = {}
  for (const name of names) {
    if (name === 'exception') marks.exception = reason?.trim() ?? ''
    else if (name === 'doubtful' || name === 'loan') marks[name] = true
    else return null
  }
  return marks
}

/** The inverse of `readMarks`; empty if there are none. */
export function formatMarks({ doubtful, loan, exception }: Marks): string {
  const declared = exception ? `exception: ${exception}` : exception !== undefined && 'exception'
  return [doubtful && 'doubtful', loan && 'loan', declared].filter(Boolean).join(', ')
}
