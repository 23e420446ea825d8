import { type ColumnRole, layoutRoles, type ReadOptions } from '../../../shared/import/preview.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { headerKey, isProposalHeader, settleRoles } from '../table/headers.ts'
import { flagOf } from '../table/values.ts'

/** The headers of each role, without case or punctuation. Where a table has several, the earliest here counts. */
const aliases: [ColumnRole, string][] = [
  ['id', 'id formid localid no #'],
  [
    'languageName',
    'doculect language languagename taxon taxa languages lang variety lect dialect languageid',
  ],
  ['gloss', 'concept gloss meaning parameter parameterid translation english'],
  ['form', 'form ipa transcription word reflex lexeme counterpart value entry orthography'],
  ['segments', 'tokens segments'],
  [
    'cognates',
    'cogid cogids partialids cognateset cognatesetid cognateid cognateclass cogset setid set cognacy cognate cognates cog ' +
      'etymon crossid crossids rootid rootids autocogid autocogids lexstatid scaid editid turchinid infomap',
  ],
  ['alignment', 'alignment'],
  ['note', 'note notes comment comments remarks'],
  ['source', 'source sources reference'],
  ['loan', 'loan loanword borrowed borrowing'],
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
  return isProposalHeader(header) ? 'ignore' : (known.get(headerKey(header))?.role ?? 'extra')
}

/** The columns whose headers suggest `role`, the likeliest first. */
export function candidates(headers: readonly string[], role: ColumnRole): number[] {
  const rank = (column: number): number => known.get(headerKey(headers[column]!))?.rank ?? 0
  return [...headers.keys()]
    .filter((column) => longRoleOf(headers[column]!) === role)
    .sort((one, other) => rank(one) - rank(other))
}

/** The role of each column. A role goes to its likeliest column that has content to suit it. */
export function longRoles(table: Table, chosen: ReadOptions['roles']): ColumnRole[] {
  const { headers, rows } = table
  const guesses = headers.map((header): ColumnRole => (isProposalHeader(header) ? 'ignore' : 'extra'))
  const filled = (column: number): boolean => rows.some((row) => row.cells[column] !== '')
  for (const [role] of aliases) {
    const isFlag = role === 'loan' || role === 'doubt'
    const suited = candidates(headers, role).filter(
      (column) => !isFlag || columnOf(table, column).every((cell) => flagOf(cell) !== undefined),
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
  const id = guesses.indexOf('id')
  if (!guesses.includes('cognates') && id >= 0) {
    const codes = columnOf(table, id).filter((code) => code !== '')
    if (codes.length > 0 && new Set(codes).size <= codes.length / 2) guesses[id] = 'cognates'
  }
  return settleRoles(guesses, chosen, layoutRoles.long, [])
}
