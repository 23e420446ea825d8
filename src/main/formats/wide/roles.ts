import { isNoteHeader } from '../../../core/lexicon/note-headers.ts'
import { isNoForm } from '../../../core/lexicon/cell.ts'
import { type ColumnRole, roleLabels } from '../../../shared/import/preview.ts'
import { before, headerKey, isProposalHeader } from '../table/headers.ts'
import { filledOf, sampleOf } from '../table/content.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { originOf, partOf } from '../table/values.ts'

const byKey: [ColumnRole, RegExp][] = [
  [
    'id',
    /^(#|no|nr|num|núm|number|número|numéro|nummer|nomor|номер|序号|序號|编号|編號|index|code|(row|set|entry|item|cognate|cognateset|cog|cogset)?id|(cognate|cog)?set(no|number)?|row)$/,
  ],
  ['split', /^(data)?(split|partition)$/],
  [
    'gloss',
    /^(characters?|char|hanzi|sense|definition|glosas?|gloses?|glos|bedeutung|significado|sentido|significato|concepto|conceito|sens|traducción|tradução|traduction|übersetzung|arti|makna|значение|перевод|глосса|词义|詞義|词目|詞目|义项|義項|意味|汉字|漢字|字)$/,
  ],
  ['status', /^status$/],
  ['origin', /^origin$/],
  ['superseded', /^superseded(protoforms?)?$/],
  ['rejected', /^rejected(protoforms?)?$/],
  [
    'extra',
    /^(concepticon.*|(concept|gloss)(id|no|number)|pos|partofspeech|wordclass|category|(semantic)?(field|domain)|date|author|editor|frequency|tags?|url|link|confidence|loans?|borrowing|fold|checked)$/,
  ],
]

const byWord: [ColumnRole, RegExp][] = [
  ['gloss', /\b(gloss(es)?|meanings?|concepts?|translations?)\b/i],
  ['extra', /\b(sources?|references?|refs?|pages?|bibliography|id)\b/i],
]

/** Our own export names the proto-language in the header of its status column. */
export const statusHeader = (proto: string): string => `Status (${proto})`

export function protoInHeader(header: string): string | undefined {
  return /^status ?[(（](.+)[)）]$/is.exec(header)?.[1]
}

/** The role that a header alone suggests. */
export function roleOfHeader(header: string): ColumnRole {
  if (before(header, 'language') !== null) return 'language'
  if (header === '' || before(header, 'kept') !== null) return 'extra'
  if (before(header, 'segments') !== null) return 'segments'
  if (isProposalHeader(header)) return 'ignore'
  if (protoInHeader(header)) return 'status'
  // Any other header that speaks of comments may have working notes under it, which must not reach print.
  if (headerKey(header) === headerKey(roleLabels.commentary)) return 'commentary'
  if (isNoteHeader(header)) return 'note'
  const [key, words] = [headerKey(header), header.replaceAll('_', ' ')]
  const match =
    byKey.find(([, pattern]) => pattern.test(key)) ?? byWord.find(([, pattern]) => pattern.test(words))
  return match?.[0] ?? 'language'
}

/** The role of a column of a wide table. Numbers, dates and truth values are no language's forms. */
export function guessRole(header: string, cells: readonly string[]): ColumnRole {
  const role = roleOfHeader(header)
  const sample = cells.slice(0, 2000).filter((cell) => !isNoForm(cell))
  if (sample.length === 0 || before(header, 'language') !== null) return role
  if ((role === 'language' || headerKey(header) === 'set') && sample.every(partOf)) return 'split'
  const notForms = sample.every((cell) => /^([\d\s.,:/%-]+|TRUE|FALSE)$/.test(cell))
  return role === 'language' && notForms ? 'extra' : role
}

export function languageName(header: string, column: number): string {
  return (before(header, 'language') ?? header).replace(/\s+/g, ' ') || `Language ${column + 1}`
}

/** The header of a language's column, marked if its name would be read as something else, as `Notes` would. */
export function languageHeader(name: string, cells: readonly string[]): string {
  return guessRole(name, cells) === 'language' && before(name, 'language') === null
    ? name
    : `${name} (language)`
}

/** Whether a table has the columns Status and Origin, as Urform fills them and not as a linguist would. */
export function isExportTable({ headers, rows }: Table): boolean {
  const roles = headers.map(roleOfHeader)
  if (!roles.includes('status') || !roles.includes('origin')) return false
  const origins = filledOf(columnOf({ rows: sampleOf(rows) }, roles.indexOf('origin')))
  if (origins.length === 0 || headers.some(protoInHeader))
    return roles.includes('id') || headers.some(protoInHeader)
  return origins.some((cell) => originOf(cell.split(';')[0]!))
}
