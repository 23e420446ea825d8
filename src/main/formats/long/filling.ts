import type { ColumnRole, ReadOptions } from '../../../shared/import/preview.ts'
import { shareOf, varietyOf } from '../table/content.ts'
import { columnOf, filledIn, type Row, type Table } from '../table/grid.ts'
import { longRoleOf } from './roles.ts'

/** A list of forms that has no column for their concept, or none for their language, may give it in a heading above each group. */
export function withHeadingsAsColumn(table: Table, { language, layout = 'long' }: ReadOptions): Table {
  const roles = table.headers.map(longRoleOf)
  if (layout !== 'long' || !roles.includes('form')) return table
  const gloss = roles.indexOf('gloss')
  const isConcept = roles.includes('languageName') && gloss < 0
  const isLanguage =
    !roles.includes('languageName') && !language && gloss >= 0 && varietyOf(columnOf(table, gloss)) < 0.7
  if (!isConcept && !isLanguage) return table
  const header = isConcept ? 'Concept' : 'Language'
  const isLone = (row: Row): boolean => row.cells[0] !== '' && filledIn(row).length === 1
  const labels = new Set(table.rows.flatMap((row) => (isLone(row) ? [] : row.cells[0]!)))
  const rows: Row[] = []
  let [heading, current]: (string | undefined)[] = []
  for (const { section, ...row } of table.rows) {
    if (section !== current) heading = current = section
    // A lone cell of the forms' own column is a form.
    if (isLone(row) && !labels.has(row.cells[0]!) && roles[0] !== 'form') heading = row.cells[0]
    else if (heading === undefined) return table
    else rows.push({ ...row, cells: [...row.cells, heading.replace(/^\d+[.)]?\s+/, '')] })
  }
  if (rows.length === 0) return table
  return {
    ...table,
    headers: [...table.headers, header],
    rows,
    notices: [
      ...table.notices.filter(({ message }) => !message.endsWith('was read as a heading.')),
      { kind: 'changed', message: `The headings give the ${header.toLowerCase()} of the rows below them.` },
    ],
  }
}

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
