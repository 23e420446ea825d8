import { isProtoName } from '../../../core/family/names.ts'
import { isNoteHeader } from '../../../core/lexicon/note-headers.ts'
import { type ColumnRole, layoutRoles, type ReadOptions } from '../../../shared/import/preview.ts'
import {
  areCodes,
  areMeanings,
  filledOf,
  isName,
  isNumber,
  isProse,
  sampleOf,
  shareOf,
  varietyOf,
} from '../table/content.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { before, headerKey, isGlossLanguage, isProposalHeader, settleRoles } from '../table/headers.ts'
import { flagOf } from '../table/values.ts'
import { isPartial } from './cognate-codes.ts'

/** The headers of each role, without case or punctuation. Where a table has several, the earliest here counts. */
const aliases: [ColumnRole, string][] = [
  ['id', 'id formid localid no #'],
  [
    'languageName',
    'doculect language languagename taxon taxa languages lang variety lect dialect languageid lengua idioma língua langue sprache язык bahasa 语言',
  ],
  [
    'gloss',
    'concept gloss meaning parameter parameterid translation english glosa significado concepto conceito glose sens bedeutung значение arti makna',
  ],
  [
    'form',
    'form ipa transcription word reflex lexeme counterpart value entry orthography forma forme palabra palavra mot форма слово',
  ],
  ['segments', 'tokens segments'],
  [
    'cognates',
    'cogid cogids partialids cognateset cognatesetid cognateid cognateclass cogset setid set cognacy cognate cognates cog cognado cognados cognato cognatos kognat ' +
      'etymon crossid crossids rootid rootids autocogid autocogids lexstatid scaid editid turchinid infomap',
  ],
  ['alignment', 'alignment'],
  ['note', 'note notes comment comments remarks annotation'],
  ['source', 'source sources reference fuente fonte quelle источник sumber'],
  ['loan', 'loan loanword borrowed borrowing'],
  ['donor', 'loandonor'],
  ['sourceForm', 'loansourceform'],
  ['stratum', 'loanstratum'],
  ['doubt', 'doubt doubtful'],
  ['exception', 'exception'],
  ['split', 'split partition'],
  ['status', 'status'],
  ['origin', 'origin'],
]

const known: ReadonlyMap<string, { role: ColumnRole; rank: number }> = new Map(
  aliases.flatMap(([role, keys]) => keys.split(' ').map((key, rank) => [key, { role, rank }] as const)),
)

/** The role that a header suggests in a table with a row for each form. */
export function longRoleOf(header: string): ColumnRole {
  if (isProposalHeader(header)) return 'ignore'
  if (before(header, 'kept') !== null) return 'extra'
  const key = headerKey(header)
  const role = known.get(key)?.role
  if (role) return role
  if (
    /^cog(nacy|(n|nate)?(set|class|code|id|group|no$|num))(?!.*(details|source|doubt|note|comment))/.test(key)
  )
    return 'cognates'
  if (/^(proto(form|word|root|forma)?|reconstruction|reconstructedform)$/.test(key)) return 'protoform'
  return isNoteHeader(header) ? 'note' : 'extra'
}

/** The columns whose headers suggest `role`, the likeliest first. */
export function candidates(headers: readonly string[], role: ColumnRole): number[] {
  const rank = (column: number): number => known.get(headerKey(headers[column]!))?.rank ?? 99
  return [...headers.keys()]
    .filter((column) => longRoleOf(headers[column]!) === role)
    .sort((one, other) => rank(one) - rank(other))
}

/** The column that repeats a few names all the way down, as that of the languages does; else -1. */
export function repeatedNames(table: Table): number {
  const repeats = (column: number, most: number): boolean => {
    const cells = columnOf(table, column)
    return filledOf(cells).length > 2 && varietyOf(cells) <= most && new Set(filledOf(cells)).size > 1
  }
  const headed = table.headers.findIndex((header) => longRoleOf(header) === 'languageName')
  if (headed >= 0) return repeats(headed, 0.7) ? headed : -1
  const named = [...table.headers.slice(0, 10).keys()].filter((column) => {
    const header = table.headers[column]!
    const cells = sampleOf(columnOf(table, column))
    const isLike = shareOf(cells, (cell) => isName(cell) && cell.length > 2) > 0.9 && !areMeanings(cells)
    return (
      longRoleOf(header) === 'extra' &&
      !/field|domain|categor|class|group|pos|speech/i.test(header) &&
      isLike &&
      repeats(column, 0.5)
    )
  })
  // A column of subgroups may stand before the languages, each of which is in one of them.
  const count = (...columns: number[]): number =>
    new Set(table.rows.map(({ cells }) => columns.map((column) => cells[column]).join('\t'))).size
  return named.reduce(
    (best, column) =>
      count(column) > count(best) && count(best, column) < 1.1 * count(column) ? column : best,
    named[0] ?? -1,
  )
}

/** Gives the roles that no header has claimed to the columns whose cells suit them. */
function guessByContent(table: Table, guesses: ColumnRole[], isOneLanguage: boolean): void {
  const sample = { rows: sampleOf(table.rows, 400) }
  const free = (): number[] =>
    [...guesses.keys()].filter(
      (column) => guesses[column] === 'extra' && longRoleOf(table.headers[column]!) === 'extra',
    )
  function give(role: ColumnRole, suits: (cells: string[], column: number) => boolean): void {
    const column = guesses.includes(role)
      ? undefined
      : free().find((at) => suits(filledOf(columnOf(sample, at)), at))
    if (column !== undefined) guesses[column] = role
  }
  const isStarred = (cells: string[]): boolean => shareOf(cells, (cell) => cell.startsWith('*')) > 0.7
  const etymon = table.headers.findIndex((header) => headerKey(header) === 'etymon')
  if (etymon >= 0 && !guesses.includes('protoform') && isStarred(filledOf(columnOf(sample, etymon))))
    guesses[etymon] = 'protoform'
  give(
    'protoform',
    (cells, column) =>
      isStarred(cells) || (isProtoName(table.headers[column]!) && cells.length > 0 && !cells.every(isNumber)),
  )
  const words = (): number[] =>
    free().filter((column) => {
      const cells = filledOf(columnOf(sample, column))
      return cells.length > sample.rows.length / 2 && !areCodes(cells) && shareOf(cells, isProse) < 0.4
    })
  // Word may head the meanings, beside a column such as Item for the forms.
  const headed = guesses.indexOf('form')
  if (
    headed >= 0 &&
    !guesses.includes('gloss') &&
    headerKey(table.headers[headed]!) === 'word' &&
    areMeanings(columnOf(sample, headed)) &&
    words().length > 0
  )
    guesses[headed] = 'gloss'
  if (guesses.includes('languageName') && (guesses.includes('form') || guesses.includes('segments'))) {
    give('gloss', (cells, column) => areMeanings(cells) || isGlossLanguage(table.headers[column]!))
    return
  }
  const names = isOneLanguage ? -1 : repeatedNames(table)
  give('languageName', (_, column) => column === names)
  if (!guesses.includes('languageName') && !isOneLanguage) return
  give('gloss', areMeanings)
  give(
    'cognates',
    (cells, column) => areCodes(cells) && table.headers[column] === '' && varietyOf(cells) < 0.8,
  )
  const [form, ...others] = words().sort(
    (one, other) => varietyOf(columnOf(table, other)) - varietyOf(columnOf(table, one)),
  )
  if (!guesses.includes('segments')) give('form', (_, column) => column === form)
  give('gloss', (_, column) => column === others[0])
}

/** The role of each column. A role goes to its likeliest column that has content to suit it. */
export function longRoles(
  table: Table,
  { roles: chosen, language }: ReadOptions,
  isExport: boolean,
): ColumnRole[] {
  const { headers, rows } = table
  const guesses = headers.map((header): ColumnRole => (isProposalHeader(header) ? 'ignore' : 'extra'))
  const filled = (column: number): boolean => rows.some((row) => row.cells[column] !== '')
  for (const role of [...aliases.map(([each]) => each), ...(isExport ? [] : (['protoform'] as const))]) {
    const isFlag = role === 'loan' || role === 'doubt'
    const suited = candidates(headers, role).filter(
      (column) =>
        (chosen?.[column] ?? role) === role &&
        (!isFlag || columnOf(table, column).every((cell) => flagOf(cell) !== undefined)),
    )
    const column = suited.find(filled) ?? suited[0]
    if (column !== undefined) guesses[column] = role
  }
  // Without segments, the forms must be cut by IPA rules, which suit a transcription better than a spelling.
  const phonetic = headers.findIndex(
    (header, column) => /^(ipa|transcription)$/i.test(header) && filled(column),
  )
  if (!guesses.includes('segments') && phonetic >= 0) {
    guesses[guesses.indexOf('form')] = 'extra'
    guesses[phonetic] = 'form'
  }
  const own = headers.findIndex((header) =>
    /^(gloss|glossinsource|sourcegloss|originalgloss)$/.test(headerKey(header)),
  )
  const meaning = guesses.indexOf('gloss')
  if (own >= 0 && meaning >= 0 && own !== meaning && !chosen?.[own])
    [guesses[meaning], guesses[own]] = ['concept', 'gloss']
  if (!isExport) guessByContent(table, guesses, language !== undefined)
  // Protoforms that have rows of their own, or that belong to morphemes, are only repeated in such a column.
  const [protoform, names, codes] = (['protoform', 'languageName', 'cognates'] as const).map((role) =>
    guesses.indexOf(role),
  )
  if (
    protoform! >= 0 &&
    (!filled(protoform!) ||
      rows.some(({ cells }) => isProtoName(cells[names!] ?? '')) ||
      (codes! >= 0 && isPartial(headers[codes!]!, columnOf(table, codes!))))
  )
    guesses[protoform!] = 'extra'
  const id = guesses.indexOf('id')
  if (!isExport && id >= 0) {
    const codes = columnOf(table, id).filter((code) => code !== '')
    const repeats = codes.length > 0 && new Set(codes).size <= codes.length / 2
    if (repeats && !guesses.includes('cognates')) guesses[id] = 'cognates'
    // Then it numbers the concepts.
    else if (repeats && codes.length >= 20) guesses[id] = 'extra'
  }
  return settleRoles(guesses, chosen, layoutRoles.long, [])
}
