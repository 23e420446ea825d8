import type { ColumnRole, Layout, ReadOptions } from '../../../shared/import/preview.ts'
import { longRoleOf, repeatedNames } from '../long/roles.ts'
import { findName } from '../reading.ts'
import { guessRole, isExportTable } from '../wide/roles.ts'
import {
  areCodes,
  areMeanings,
  filledOf,
  isCode,
  isName,
  isNumber,
  likenessOf,
  sampleOf,
  shareOf,
  varietyOf,
} from './content.ts'
import { columnOf, type Table } from './grid.ts'

/** The column that names the language of each row of a transposed table. */
export function labelColumn(table: Table): number {
  const column = table.headers.findIndex((header) => /^(language|doculect|taxon)s?$/i.test(header))
  const namesEachOnce =
    column > 0 && new Set(columnOf(table, column).filter(Boolean)).size === table.rows.length
  return namesEachOnce && longRoleOf(table.headers[0]!) !== 'languageName' ? column : 0
}

/** How a table is most likely arranged. */
export function guessLayout(table: Table, { proto, language }: ReadOptions): Layout {
  if (language !== undefined || hasLongHeaders(table)) return 'long'
  const sample = { ...table, rows: table.rows.slice(0, 400) }
  const languageColumn = table.headers.map(longRoleOf).indexOf('languageName')
  const wordColumns = [...table.headers.keys()].filter(
    (column) => column !== languageColumn && holdsWords(sample, column),
  )
  if (table.headers[0] === 'ID' && isExportTable(table)) return 'wide'
  const repeated = repeatedNames(table)
  if (repeated >= 0 && wordColumns.length > 0 && wordColumns.length < 6 && !areMeanings(table.headers)) {
    const others = wordColumns.filter((column) => column !== repeated)
    if (repeated === languageColumn || (others.length < 3 && likenessAcross(sample, others).share < 0.2))
      return 'long'
  }
  if (languageColumn === 0 || labelColumn(table) > 0) return 'transposed'
  const isList = wordColumns.every((column) =>
    ['form', 'segments'].includes(longRoleOf(table.headers[column]!)),
  )
  if (wordColumns.length > 0 && isList) return 'long'
  return isTransposed(sample, wordColumns, proto) ? 'transposed' : 'wide'
}

function hasLongHeaders(table: Table): boolean {
  const roles = table.headers.map(longRoleOf)
  const has = (role: ColumnRole): boolean => roles.includes(role)
  if (!has('languageName'))
    return (
      (has('segments') || (has('loan') && roles.length < 10)) &&
      has('cognates') &&
      has('form') &&
      roles.indexOf('form') === roles.lastIndexOf('form')
    )
  // With languages in rows, a meaning such as "word" may head a column.
  if (!(has('form') || has('segments')) || areMeanings(table.headers)) return false
  const recurs = new Set(columnOf(table, roles.indexOf('languageName'))).size < table.rows.length
  return recurs || has('cognates') || has('gloss') || has('id')
}

/** Whether a column could be the forms of a language. */
function holdsWords(table: Table, column: number): boolean {
  const [header, cells] = [table.headers[column]!, columnOf(table, column)]
  return (
    guessRole(header || 'Unnamed', cells) === 'language' &&
    filledOf(cells).length > 0 &&
    !areCodes(cells) &&
    !areMeanings(cells)
  )
}

type Likeness = ReturnType<typeof likenessOf>

function likenessAcross({ rows }: Table, columns: readonly number[]): Likeness {
  const some = columns.slice(0, 30)
  return likenessOf(
    sampleOf(rows, 60).flatMap(({ cells }) =>
      some.slice(1).map((column, at) => [cells[some[at]!]!, cells[column]!] as const),
    ),
  )
}

/** Each row is paired with one some way down, since neighbours in a sorted list begin alike. */
function likenessDown({ rows }: Table, columns: readonly number[]): Likeness {
  const some = rows.slice(0, 30).filter(({ cells }) => columns.some((column) => !isCode(cells[column]!)))
  const step = Math.ceil(some.length / 3)
  return likenessOf(
    sampleOf(columns, 60).flatMap((column) =>
      some.slice(step).map(({ cells }, at) => [some[at]!.cells[column]!, cells[column]!] as const),
    ),
  )
}

function isTransposed(table: Table, wordColumns: readonly number[], proto: string | undefined): boolean {
  const { headers } = table
  const namesProto = (labels: readonly string[]): boolean =>
    proto === undefined
      ? labels.some((label) => /^([Pp]roto[\s_-]?\p{Lu}|Latin$)/u.test(label))
      : findName(labels, proto) >= 0
  if (namesProto(headers)) return false
  const labels = columnOf(table, 0)
  const headsRows =
    labels.length < headers.length || labels.slice(0, 2).some((label) => longRoleOf(label) === 'gloss')
  if (namesProto(labels) && (headsRows || proto !== undefined || headers[0] === '')) return true
  if (areMeanings(labels) || filledOf(labels).every(isNumber)) return false
  const hasMeaningsAcross = [headers, ...table.rows.slice(0, 3).map(({ cells }) => cells)].some(
    (cells, row) => areMeanings(cells.slice(1)) && (row === 0 || cells.length > 10),
  )
  if (hasMeaningsAcross && shareOf(filledOf(labels), isName) > 0.5) return true
  // Words for one meaning are alike, and those of one language are not.
  const columns = wordColumns.filter((column) => column > 0)
  const [across, down] = [likenessAcross(table, columns), likenessDown(table, columns)]
  const namesOnce = varietyOf(labels.slice(0, 30)) > 0.9 && shareOf(filledOf(labels), isName) > 0.5
  const isUnnamed = shareOf(filledOf(headers.slice(1)), isName) < 0.2
  const least = isUnnamed ? across.share : 2 * across.share + 0.1
  return namesOnce && Math.min(across.pairs, down.pairs) >= 20 && down.share > least
}
