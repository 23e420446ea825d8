import type { ColumnRole } from '../../../shared/import/preview.ts'
import { shareOf } from '../table/content.ts'
import type { Row, Table } from '../table/grid.ts'

/**
 * Tables that are typed by hand give a concept, a language or a set only in the first row of its group. A column is
 * read so if it begins filled, is blank in a good share of the rows, and has each value in one place only.
 */
export function withBlanksRepeated(table: Table, roles: readonly ColumnRole[], cognates: number): Table {
  const isGrouped = (column: number): boolean => {
    const cells = table.rows.map((row) => row.cells[column]!)
    const isRepeated = cells.some((cell, at) => cell !== '' && cell === cells[at - 1])
    return (
      column >= 0 &&
      cells[0] !== '' &&
      !isRepeated &&
      shareOf(cells, (cell) => cell === '') >= (roles[column] === 'languageName' ? 0.6 : 0.25)
    )
  }
  const meaning = roles.indexOf(roles.includes('concept') ? 'concept' : 'gloss')
  const columns = [meaning, roles.indexOf('languageName')].filter(
    (column) => column >= 0 && isGrouped(column),
  )
  // A blank code means "in no set", unless no two forms would share a set.
  const codes = table.rows.map(({ cells }) => cells[cognates] ?? '').filter(Boolean)
  const startsGroups = (): boolean =>
    table.rows.every(
      ({ cells }) => !columns.includes(meaning) || cells[meaning] === '' || cells[cognates] !== '',
    )
  if (
    cognates >= 0 &&
    cognates !== meaning &&
    isGrouped(cognates) &&
    new Set(codes).size === codes.length &&
    (columns.includes(meaning) || roles.includes('protoform')) &&
    startsGroups()
  )
    columns.push(cognates)
  if (columns.length === 0) return table
  let above: Row | undefined
  const rows = table.rows.map((row) => {
    const cells = row.cells.map((cell, column) =>
      cell === '' && columns.includes(column) ? above!.cells[column]! : cell,
    )
    return (above = { ...row, cells })
  })
  const names = columns.map((column) => table.headers[column] || `column ${column + 1}`).join(' and ')
  return {
    ...table,
    rows,
    notices: [
      ...table.notices,
      { kind: 'changed', message: `A blank under ${names} was read as repeating the cell above.` },
    ],
  }
}
