// A spreadsheet with a row for each entry of one language's dictionary.
import { type ColumnRole, layoutRoles, type ReadOptions } from '../../../shared/import/preview.ts'
import { longRoleOf, longRoles } from '../long/roles.ts'
import type { Reading } from '../reading.ts'
import { areCodes, areMeanings, filledOf, sampleOf } from '../table/content.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { headerKey, isGlossLanguage } from '../table/headers.ts'
import { roleOfHeader } from '../wide/roles.ts'
import { entryRoles, type FieldRecord, readRecords } from './fields.ts'

const headwordKey = /^(headwords?|lemmas?|lema|lemme|lexemeform|citationform|lx|entrada|vedette|stichwort)$/

const byKey: [ColumnRole, RegExp][] = [
  ['form', headwordKey],
  ['concept', /^(concept|concepto|conceito|concepticon(gloss)?|parameter(id)?)$/],
  ['id', /^(entryid|guid|uuid)$/],
  [
    'partOfSpeech',
    /^(pos|ps|partofspeech|wordclass|(grammatical|lexical)?category|grammaticalinfo.*|categor[ií]a|wortart)$/,
  ],
  ['definition', /^(definitions?|de|def|definición|definição|définition)$/],
  ['gloss', /^(ge|glosses|meanings|senses|gloss(en|english))$/],
  ['sense', /^(sn|sense(no|nr|number))$/],
  ['homonym', /^(hm|hom(onym|ograph)?(no|nr|number)?)$/],
  ['morphType', /^morph(eme)?type$/],
]

function roleOf(header: string): ColumnRole {
  const key = headerKey(header)
  const role = byKey.find(([, pattern]) => pattern.test(key))?.[0] ?? longRoleOf(header)
  return role === 'extra' && roleOfHeader(header) === 'gloss' ? 'gloss' : role
}

/** Few wordlists of one language are longer. */
const longestList = 3000

/** Whether a wordlist would make more of the table than entries can hold: concepts, cognate codes, protoforms or loans. */
function hasComparison(table: Table, options: ReadOptions): boolean {
  const guesses = table.headers.map(roleOf)
  const filled = (column: number): string[] => filledOf(columnOf(table, column))
  return longRoles(table, options, false).some(
    (role, column) =>
      filled(column).length > 0 &&
      (guesses[column] === 'concept' ||
        !layoutRoles.entries.includes(role) ||
        (guesses[column] === 'extra' && areCodes(filled(column)))),
  )
}

/** Whether a table is a dictionary rather than a wordlist or a comparison. Only plain signs count. */
export function isDictionary(table: Table, options: ReadOptions): boolean {
  const { headers, rows } = table
  const { language, headword, cognates } = options
  if (headword !== undefined) return true
  const roles = headers.map((header, column) => options.roles?.[column] ?? roleOf(header))
  if (
    cognates !== undefined ||
    !roles.includes('form') ||
    roles.some((role) => ['languageName', 'cognates', 'protoform'].includes(role))
  )
    return false
  const mayBeLanguages = headers.filter(
    (header, column) =>
      roles[column] === 'extra' && roleOfHeader(header) === 'language' && !isGlossLanguage(header),
  )
  const hasHeadwords = headers.some((header) => headwordKey.test(headerKey(header)))
  const isOneLanguage =
    language !== undefined || mayBeLanguages.length === 0 || (hasHeadwords && roles.includes('partOfSpeech'))
  if (!isOneLanguage) return false
  if (hasHeadwords || roles.includes('sense')) return true
  return (roles.includes('definition') || rows.length > longestList) && !hasComparison(table, options)
}

function guessRoles(table: Table): ColumnRole[] {
  const { headers } = table
  const guesses = headers.map(roleOf)
  const headed = headers.findIndex((header) => headwordKey.test(headerKey(header)))
  if (headed >= 0)
    for (const at of guesses.keys()) if (guesses[at] === 'form' && at !== headed) guesses[at] = 'extra'
  const sample = { rows: sampleOf(table.rows, 400) }
  function give(role: ColumnRole, suits: (column: number) => boolean): void {
    const column = guesses.findIndex((guess, at) => guess === 'extra' && suits(at))
    if (!guesses.includes(role) && column >= 0) guesses[column] = role
  }
  const isFilled = (column: number): boolean =>
    filledOf(columnOf(sample, column)).length > sample.rows.length / 2
  give('gloss', (column) => isGlossLanguage(headers[column]!) || areMeanings(columnOf(sample, column)))
  give('form', isFilled)
  if (!guesses.includes('definition') && !guesses.includes('concept')) give('gloss', isFilled)
  return guesses
}

export function readEntryTable(table: Table, options: ReadOptions): Reading {
  const roles = entryRoles(table, guessRoles(table), options)
  const [form, id, sense] = [roles.indexOf('form'), roles.indexOf('id'), roles.indexOf('sense')]
  // A row that continues an entry begins a sense, whether or not a column numbers them.
  const senseBreak = { column: table.headers.length, text: '' }
  const isHeading = (column: number): number =>
    Number(roles[column] === 'sense' || roles[column] === 'partOfSpeech')
  const order = [...roles.keys()].sort((one, other) => isHeading(other) - isHeading(one))
  const records: FieldRecord[] = []
  let opening: readonly string[] | undefined
  for (const { number, cells } of table.rows) {
    const fields = order.map((column) => ({ column, text: cells[column]! }))
    const isSameWord = cells[form] === '' || cells[form] === opening?.[form]
    const isLaterSense = cells[id] ? cells[id] === opening?.[id] : Number.parseInt(cells[sense] ?? '') > 1
    if (opening && isSameWord && isLaterSense) records.at(-1)!.fields.push(senseBreak, ...fields)
    else {
      records.push({ at: number, fields })
      opening = cells
    }
  }
  return readRecords({ ...table, unit: 'row', records }, [...roles, 'sense'], options)
}
