import { type LoanDetails, loanDetailNames, loanDetails, loanOf } from '../loans/details.ts'

/** What a cell says of a form in braces, as in `ka {doubtful, loan, donor: Tongan, exception: taboo}`. */
export interface Marks extends LoanDetails {
  doubtful?: boolean
  loan?: boolean
  /** As `formatPreform` writes it. */
  preform?: string
  /** The reason, which may be empty. */
  exception?: string
}

/** The value of a loan's detail or a pre-form runs up to the next mark, and may hold commas. */
const valueEnd =
  /[,;](?=\s*(?:(?:donor|source form|stratum|pre-form|exception)\s*:|(?:doubtful|loan|exception)\.?\s*(?:[,;]|$)))|$/i

/** Reads what stands between the braces. Null unless all of it is marks. An exception's reason runs to the end. */
export function readMarks(text: string): Marks | null {
  const marks: Marks = {}
  for (let at = 0; at <= text.length; at++) {
    const [head, word, colon] = /^([^,;:]*)(:?)/.exec(text.slice(at))!
    const name = word!.trim().normalize('NFKC').toLowerCase().replace(/\.$/, '')
    const detail = loanDetails.find((each) => loanDetailNames[each] === name)
    at += head.length
    if (colon && name === 'exception') return { ...marks, exception: text.slice(at).trim() }
    if (colon && (detail || name === 'pre-form')) {
      const end = at + text.slice(at).search(valueEnd)
      const value = text.slice(at, end).trim()
      Object.assign(marks, detail ? loanOf({ loan: true, [detail]: value }) : value && { preform: value })
      at = end
    } else if (name === 'exception') marks.exception = ''
    else if (!colon && (name === 'doubtful' || name === 'loan')) marks[name] = true
    else return null
  }
  return marks
}

/** The inverse of `readMarks`; empty if there are none. */
export function formatMarks({ doubtful, loan, exception, preform, ...details }: Marks): string {
  const declared = exception ? `exception: ${exception}` : exception !== undefined && 'exception'
  const told = loanDetails.map(
    (detail) => details[detail] && `${loanDetailNames[detail]}: ${details[detail]}`,
  )
  return [doubtful && 'doubtful', loan && 'loan', ...told, preform && `pre-form: ${preform}`, declared]
    .filter(Boolean)
    .join(', ')
}

/** Whether a detail of a loan would be read back whole, and not as further marks. */
export function endsNoMark(value: string): boolean {
  return value.search(valueEnd) === value.length
}
