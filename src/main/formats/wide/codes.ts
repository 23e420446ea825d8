// Cognate codes in a table whose rows are meanings: beside each form, in the row below, or all in one column.
import type { ColumnRole, CodePlace } from '../../../shared/import/preview.ts'
import { longRoleOf } from '../long/roles.ts'
import { filledOf, isCode, sampleOf, shareOf } from '../table/content.ts'
import { columnOf, type Row, type Table } from '../table/grid.ts'
import { headerKey } from '../table/headers.ts'
import { hasExportHeaders } from './roles.ts'

export function isCodeHeader(header: string): boolean {
  return (
    longRoleOf(header) === 'cognates' ||
    /^(#|no|id|codes?|coding|class(es)?|scores?|states?|etymology)$/.test(headerKey(header))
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
  if (place ? place !== 'below' : hasExportHeaders(table.headers) || !isLikely())
    return { table, below: new Map() }
  return { table: { ...table, rows: pairUp(table.rows) }, below }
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
