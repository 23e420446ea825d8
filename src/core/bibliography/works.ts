import { emphasis } from './bibtex.ts'
import { printRange } from './citations.ts'

/** An institution has only a `family` name. `others` stands for those who are not named. */
export interface Name {
  family: string
  given?: string
  /** Such as `van der`. */
  particle?: string
  suffix?: string
}

/** An entry of the bibliography, read. */
export interface Work {
  key: string
  /** BibTeX's, in lower case. */
  type: string
  authors: Name[]
  editors: Name[]
  /** By BibTeX's names, as plain text with `\emph{}` for italics. */
  fields: Partial<Record<string, string>>
}

export const isOthers = ({ family, given }: Name): boolean => family === 'others' && !given
export const surname = ({ particle, family }: Name): string => (particle ? `${particle} ${family}` : family)
export const creatorsOf = ({ authors, editors }: Work): Name[] => (authors.length > 0 ? authors : editors)

export const titleOf = ({ key, fields }: Work): string =>
  (fields.title ?? fields.booktitle ?? key).split(emphasis).join('')

/** Who a work is cited by: `Bender`, `Bender & Wang`, `Bender et al.` */
export function citedName(work: Work): string {
  const names = creatorsOf(work)
  if (names.length === 0) return titleOf(work).split(/[:.]\s/)[0]!
  return names.length > 2 || names.some(isOthers)
    ? `${surname(names[0]!)} et al.`
    : names.map(surname).join(' & ')
}

export const yearOf = ({ fields }: Work): string => printRange(fields.year ?? 'n.d.')

export const plainLabel = (work: Work): string => `${citedName(work)} ${yearOf(work)}`

export interface ListedWork {
  work: Work
  /** With a letter where works would otherwise be cited alike. */
  year: string
  /** `Bender et al. 2003a` */
  label: string
}

const { compare } = new Intl.Collator('en', { numeric: true })

/** In the order of a list of references: by names, then year, then title. */
export function listed(works: readonly Work[]): ListedWork[] {
  const sorted = works
    .map((work) => {
      const names = creatorsOf(work).map((name) => `${surname(name)}\t${name.given?.[0] ?? ''}`)
      return { work, names: names.join('\t') || titleOf(work) }
    })
    .sort(
      (one, other) =>
        compare(one.names, other.names) ||
        compare(yearOf(one.work), yearOf(other.work)) ||
        compare(titleOf(one.work), titleOf(other.work)) ||
        compare(one.work.key, other.work.key),
    )
    .map(({ work }) => work)
  const alike = Map.groupBy(sorted, plainLabel)
  return sorted.map((work) => {
    const rivals = alike.get(plainLabel(work))!
    const year = rivals.length > 1 ? lettered(yearOf(work), rivals.indexOf(work)) : yearOf(work)
    return { work, year, label: `${citedName(work)} ${year}` }
  })
}

function lettered(year: string, place: number): string {
  const letter = String.fromCharCode(97 + (place % 26)).repeat(1 + Math.floor(place / 26))
  return /^\d/.test(year) ? year.replace(/^\S+/, `$&${letter}`) : `${year}-${letter}`
}
