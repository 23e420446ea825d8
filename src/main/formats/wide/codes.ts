// Cognate codes in a table whose rows are meanings: beside each form, in its cell, in the row below, or all in one column.
import type { ColumnRole, CodePlace } from '../../../shared/import/preview.ts'
import { longRoleOf } from '../long/roles.ts'
import { filledOf, isCode, sampleOf, shareOf } from '../table/content.ts'
import { columnOf, type Row, type Table } from '../table/grid.ts'
import { headerKey } from '../table/headers.ts'
import { isExportTable, roleOfHeader } from './roles.ts'

export function isCodeHeader(header: string): boolean {
  return (
    longRoleOf(header) === 'cognates' ||
    /^(#|no|num|id|codes?|coding|class(es)?|scores?|states?|etymology)$/.test(headerKey(header))
  )
}

/** Whether a row has codes where the one above has words. Its first two cells may label it. */
function givesCodes(row: Row, above: Row): boolean {
  const isWord = (cell = ''): boolean => filledOf([cell]).length > 0 && !isCode(cell)
  const codes = row.cells.filter(
    (cell, column) => column > 0 && isCode(cell) && isWord(above.cells[column]),
  ).length
  const words = row.cells.filter(
    (cell, column) =>
      isWord(cell) && !(column < 2 && (cell === above.cells[column] || /cog|cod|class|set/i.test(cell))),
  ).length
  return codes > 0 && words <= codes / 4
}

/** The table without its rows of codes, and those by the row that they stand under. */
export function withoutCodeRows<Given extends Table>(
  table: Given,
  place: CodePlace | undefined,
): { table: Given; below: Map<Row, Row> } {
  const below = new Map<Row, Row>()
  function pairUp(rows: readonly Row[]): Row[] {
    below.clear()
    const kept: Row[] = []
    for (const row of rows) {
      const above = kept.at(-1)
      if (above && !below.has(above) && givesCodes(row, above)) below.set(above, row)
      else kept.push(row)
    }
    return kept
  }
  const isLikely = (): boolean => {
    const { length } = pairUp(table.rows.slice(0, 60))
    return (
      below.size >= 0.4 * length &&
      [...below.values()].some(({ cells }) => cells.some((cell) => /^[\dA-Z]/.test(cell)) || below.size > 2)
    )
  }
  if (place ? place !== 'below' : isExportTable(table) || !isLikely()) return { table, below: new Map() }
  return { table: { ...table, rows: pairUp(table.rows) }, below }
}

const bracketed = /\s*(?:\(([^()]{1,12})\)|\[([^[\]]{1,12})\])(?=\s*(?:$|[,;/~]))/g

/** A cell such as `lima (1), pae (2)` as its forms and its codes. */
function splitCell(cell: string): [forms: string, codes: string] {
  const codes: string[] = []
  const forms = cell.replace(bracketed, (found, round?: string, square?: string) => {
    const code = (round ?? square)!
    if (!isCode(code) || /^[a-z]/.test(code)) return found
    codes.push(code)
    return ''
  })
  return [forms, codes.join(', ')]
}

/** The table without the codes in its cells, and those as a row for each row. Null unless most words have one. */
export function withoutInlineCodes<Given extends Table>(
  table: Given,
  place: CodePlace | undefined,
): { table: Given; below: Map<Row, Row> } | null {
  if (place ? place !== 'inside' : isExportTable(table)) return null
  const isWordColumn = table.headers.map(
    (header, column) => column > 0 && roleOfHeader(header) === 'language',
  )
  const cells = filledOf(
    sampleOf(table.rows, 50).flatMap((row) => row.cells.filter((_, at) => isWordColumn[at])),
  )
  const coded = cells.map(splitCell).filter(([, codes]) => codes !== '')
  if (coded.length < (place ? 1 : Math.max(4, 0.6 * cells.length))) return null
  const pairs = table.rows.map((row): [Row, Row] => {
    const parts = row.cells.map((cell, at) => (isWordColumn[at] ? splitCell(cell) : [cell, '']))
    return [
      { ...row, cells: parts.map(([forms]) => forms!) },
      { ...row, cells: parts.map(([, codes]) => codes!) },
    ]
  })
  return { table: { ...table, rows: pairs.map(([row]) => row) }, below: new Map(pairs) }
}

/** The codes in a cell such as `aab*` or `1 1 2 -`. */
export function scoresIn(cell: string): string[] {
  return /[\s,]/.test(cell) ? cell.split(/[\s,]+/) : [...cell]
}

/** The column that has a code for each language, or -1. Classes are lettered as they come, so most cells begin alike. */
export function scoresColumn(table: Table, roles: readonly ColumnRole[]): number {
  const sample = { rows: sampleOf(table.rows) }
  const languages = roles.filter((role) => role === 'language').length
  return table.headers.findIndex((header, column) => {
    const count = languages - Number(roles[column] === 'language')
    const cells = filledOf(columnOf(sample, column)).map(scoresIn)
    const fits = (codes: string[]): boolean =>
      [count, count - 1].includes(codes.length) &&
      codes.length > 1 &&
      codes.every((code) => /^([a-z*?.-]|\d{1,2})$/i.test(code))
    if (!['language', 'extra'].includes(roles[column]!) || shareOf(cells, fits) < 0.8) return false
    const isLettered = (codes: string[]): boolean =>
      /^[a01*?-]$/i.test(codes[0]!) &&
      codes.every((code, at) => !/[a-z]/i.test(code) || code.toLowerCase().charCodeAt(0) - 97 <= at)
    return (
      isCodeHeader(header) ||
      (count > 2 && cells.length > 4 && roles[column] === 'language' && shareOf(cells, isLettered) > 0.8)
    )
  })
}
