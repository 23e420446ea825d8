// A work in a list of references, after the Unified Style Sheet for Linguistics (2007).
import { emphasis } from './bibtex.ts'
import { printRange } from './citations.ts'
import { creatorsOf, isOthers, type ListedWork, type Name, surname, type Work } from './works.ts'

export interface Piece {
  text: string
  style?: 'italic'
}

type Part = Piece[] | string | false | undefined

const piecesOf = (part: Part): Piece[] => (typeof part === 'string' ? set(part) : part || [])

/** Emphasis within italics is upright. */
function set(text = '', isItalic = false): Piece[] {
  return text
    .split(emphasis)
    .map((each, at): Piece => ({ text: each, ...(isItalic === (at % 2 === 0) && { style: 'italic' }) }))
    .filter((piece) => piece.text !== '')
}

function join(separator: string, ...parts: Part[]): Piece[] {
  return parts
    .map(piecesOf)
    .filter((pieces) => pieces.length > 0)
    .flatMap((pieces, at) => (at === 0 ? pieces : [{ text: separator }, ...pieces]))
}

function sentence(part: Part): Piece[] {
  const pieces = piecesOf(part)
  return pieces.length === 0 || /[.?!][’”]?$/.test(pieces.at(-1)!.text) ? pieces : [...pieces, { text: '.' }]
}

/** `Bender, Byron W., Ward H. Goodenough & Judith W. Wang`. Only the head of a reference is `inverted`. */
function namesOf(names: readonly Name[], inverted: boolean): string {
  const written = names
    .filter((name) => !isOthers(name))
    .map((name, at) =>
      inverted && at === 0
        ? [surname(name), name.given, name.suffix].filter(Boolean).join(', ')
        : [name.given, surname(name), name.suffix].filter(Boolean).join(' '),
    )
  if (names.some(isOthers)) return `${written.join(', ')} et al.`
  return [written.slice(0, -1).join(', '), written.at(-1)].filter(Boolean).join(' & ')
}

const editedBy = (editors: readonly Name[], inverted: boolean): string =>
  editors.length > 0 ? `${namesOf(editors, inverted)} (${editors.length > 1 ? 'eds.' : 'ed.'})` : ''

function editionOf(edition = ''): string {
  if (!/^\d+$/.test(edition))
    return edition === '' || /\b(ed|aufl)/i.test(edition) ? edition : `${edition} edn.`
  const endings: Partial<Record<string, string>> = { one: 'st', two: 'nd', few: 'rd' }
  return `${edition}${endings[new Intl.PluralRules('en', { type: 'ordinal' }).select(Number(edition))] ?? 'th'} edn.`
}

/** A title in italics, with its volume or its place in a series. */
function book(title: string | undefined, { series, volume, number }: Work['fields']): Piece[] {
  const inSeries = series && (number ?? volume)
  const own = series && !number ? undefined : volume
  return join(
    ' ',
    join(', ', set(series || own ? title?.replace(/(?<!\.\w*)\.$/, '') : title, true), own && `vol. ${own}`),
    series && `(${[series, inSeries].filter(Boolean).join(/^\d/.test(inSeries ?? '') ? ' ' : ', ')})`,
  )
}

const degrees = new Map([
  ['phdthesis', 'Doctoral dissertation'],
  ['mastersthesis', 'MA thesis'],
  ['mathesis', 'MA thesis'],
  ['thesis', 'Thesis'],
])

/** The title, and then the sentences that say where the work appeared. */
function bodyOf({ type, authors, editors, fields }: Work): Part[] {
  const { title, booktitle, journal, volume, number, address, publisher, school, howpublished } = fields
  const pages = fields.pages && printRange(fields.pages)
  const imprint = (by = publisher ?? school): Piece[] => join(': ', address, by)
  const otherEditors = authors.length > 0 ? editedBy(editors, false) : ''
  if (journal) {
    const issue = volume && number ? `${volume}(${number})` : (volume ?? number)
    return [title, join(' ', set(journal, true), issue && printRange(issue)), pages, !issue && imprint()]
  }
  if (booktitle && title && booktitle !== title)
    return [
      title,
      join(' ', 'In', join(', ', otherEditors, book(booktitle, fields), pages)),
      editionOf(fields.edition),
      imprint(),
    ]
  const degree = degrees.get(type)
  if (degree) {
    const kind = fields.type === undefined ? degree : (degrees.get(fields.type) ?? fields.type)
    // The address of a thesis that was published is the publisher's.
    return publisher && school
      ? [set(title, true), join(', ', kind, school), imprint()]
      : [set(title, true), join(', ', kind, school ?? publisher, address)]
  }
  if (type === 'unpublished')
    return [title, join(', ', howpublished ?? 'Unpublished manuscript', school ?? publisher, address)]
  return [
    ['misc', 'online', 'article'].includes(type)
      ? title
      : join(', ', book(title ?? booktitle, fields), pages),
    authors.length > 0 && editors.length > 0 && `Edited by ${namesOf(editors, false)}`,
    editionOf(fields.edition),
    howpublished,
    imprint(),
  ]
}

export function formatReference({ work, year }: Pick<ListedWork, 'work' | 'year'>): Piece[] {
  const { key, authors, editors, fields } = work
  const [title, ...rest] = bodyOf(work)
  const head =
    creatorsOf(work).length > 0
      ? [authors.length > 0 ? namesOf(authors, true) : editedBy(editors, true), year, title]
      : [piecesOf(title).length > 0 ? title : key, year]
  const doi = fields.doi?.replace(/^(https?:\/\/(dx\.)?doi\.org\/|doi:\s*)/i, '')
  const link = doi ? `https://doi.org/${doi}` : fields.url
  const note = fields.note?.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase())
  return join(' ', ...[...head, ...rest, note].map(sentence), link)
}
