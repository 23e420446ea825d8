import { padded } from './frame.ts'
import type { Row, Table } from './grid.ts'

/**
 * A table that was too wide for its page comes in blocks, each with its own header and the same first column.
 * This sets them side by side.
 */
export function joinBlocks(table: Table): Table {
  const { headers, rows } = table
  const seen = new Set<string>()
  const starts = [...rows.keys()].filter((at) => {
    const label = rows[at]!.cells[0]!
    const isStart =
      label === headers[0] &&
      seen.has(rows[at + 1]?.cells[0] ?? '') &&
      (label !== '' || rows[at + 1]!.cells[0] === rows[0]!.cells[0])
    if (label !== '' && label !== headers[0]) seen.add(label)
    return isStart
  })
  if (starts.length === 0 || rows[starts[0]! - 1]!.cells[0] === rows[starts[0]! + 1]!.cells[0]) return table
  const joined = new Map<string, Row>()
  const allHeaders = headers.slice(0, 1)
  for (const [block, start] of [-1, ...starts].entries()) {
    const counts = new Map<string, number>()
    let label = ''
    for (const { number, cells, comments = {} } of rows.slice(start + 1, starts[block])) {
      label = cells[0] || label
      counts.set(label, (counts.get(label) ?? 0) + 1)
      const key = `${label}\n${counts.get(label)}`
      const row = joined.get(key) ?? { number, cells: cells.slice(0, 1), comments: {} }
      for (const [column, text] of Object.entries(comments))
        row.comments![Number(column) + allHeaders.length - 1] = text
      joined.set(key, { ...row, cells: [...padded(row.cells, allHeaders.length), ...cells.slice(1)] })
    }
    allHeaders.push(...(rows[start]?.cells ?? headers).slice(1))
  }
  const message = `The table goes on here under a new header. Its ${starts.length + 1} blocks were set side by side.`
  return {
    ...table,
    headers: allHeaders,
    rows: [...joined.values()].map((row) => ({ ...row, cells: padded(row.cells, allHeaders.length) })),
    notices: [...table.notices, { kind: 'changed', row: rows[starts[0]!]!.number, message }],
  }
}
