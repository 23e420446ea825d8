import type { Notice } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'

export interface Row {
  /** As a spreadsheet would number it, from 1. */
  number: number
  cells: string[]
  /** A spreadsheet's comments, by the index of their cell. */
  comments?: Record<number, string>
}

/** Cells that a spreadsheet shows as one: the numbers of their rows, and their indexes there, both ends included. */
export interface Merge {
  top: number
  bottom: number
  left: number
  right: number
}

/** The rows of a file or sheet, before anything is known of their meaning. */
export interface Grid {
  /** What messages call it. */
  name: string
  rows: Row[]
  notices: Notice[]
  /** Whether tabs part the cells, so that an editor that trims lines takes away the empty ones at the end. */
  tabbed?: boolean
  /** The text of each stands in all of its rows, but only in its first column. */
  merges?: Merge[]
}

/** A grid whose header has been found. Cells are trimmed, and every row has one for each header. */
export interface Table extends Grid {
  headers: string[]
  headerRow: number
  /** The lines that begin with `#`. */
  comments: string[]
}

const filled = (row: Row): number => row.cells.filter((cell) => cell !== '').length
const extent = (row: Row): number => row.cells.findLastIndex((cell) => cell !== '') + 1

/** The first row that is about as wide as the table. Narrower rows above it are titles. */
function findHeader(rows: readonly Row[]): number {
  const sample = rows.slice(0, 30)
  const lengths = Map.groupBy(sample, (row) => row.cells.length)
  const recurring = [...lengths]
    .filter(([length, same]) => length > 1 && same.length > 1)
    .map(([length]) => length)
  // One ragged row must not pass for the width of the table.
  const width = Math.min(Math.max(...sample.map(filled)), Math.max(0, ...recurring))
  return sample.findIndex((row) => {
    const emptyCorner = Number(row.cells[0] === '')
    return filled(row) >= 2 && filled(row) > width / 2 && filled(row) + emptyCorner >= Math.min(3, width)
  })
}

/** Finds the header below any titles, sets comments and empty rows aside, and refuses ragged rows. */
export function tableOf({ name, rows: allRows, notices: earlier, tabbed }: Grid): Table {
  checkLimit('rows', allRows.length, name)
  const comments: string[] = []
  const content: Row[] = []
  for (const { number, cells } of allRows) {
    const row = { number, cells: cells.map((cell) => cell.trim()) }
    if (row.cells[0]?.startsWith('#') && filled(row) === 1) comments.push(row.cells[0])
    else if (extent(row) > 0 && !row.cells[0]?.startsWith('```')) content.push(row)
  }
  if (content.length === 0) throw new UserError(`${name} is empty.`)
  const start = findHeader(content)
  const header = content[start]
  if (!header) {
    throw new UserError(
      `${name}, row ${content[0]!.number}: no table was found. Columns must be separated by tabs, commas or semicolons.`,
    )
  }
  checkLimit('columns', extent(header), `${name}, row ${header.number}`)
  const notices = [...earlier]
  for (const { number } of content.slice(0, start)) {
    notices.push({ kind: 'skipped', row: number, message: 'This row is above the header.' })
  }
  const headerText = header.cells.join('\t')
  const rows = content.slice(start + 1).filter((row) => {
    const repeated = row.cells[1] === header.cells[1] && row.cells.join('\t') === headerText
    if (repeated) notices.push({ kind: 'skipped', row: row.number, message: 'This row repeats the header.' })
    return !repeated
  })
  if (rows.length === 0)
    throw new UserError(`${name} has a header in row ${header.number}, but no rows below it.`)
  if (tabbed) notices.push(...restoreTrimmed(header, rows))
  const headers = squareUp(name, header, rows)
  return { name, headers, headerRow: header.number, rows, comments, notices }
}

/**
 * Fills up rows that lost their last, empty cells to an editor. The sign of it is that several rows are short and
 * none ends in an empty cell. A lone short row is more likely a slip, and stays as it is.
 */
function restoreTrimmed(header: Row, rows: readonly Row[]): Notice[] {
  const width = extent(header)
  const short = rows.filter(({ cells }) => cells.length > 1 && cells.length < width)
  if (short.length < 2 || rows.some(({ cells }) => cells.at(-1) === '')) return []
  for (const row of short) row.cells = padded(row, width)
  const message = `This row and ${short.length - 1} more are shorter than the header. Their last columns were read as empty.`
  return [{ kind: 'warning', row: short[0]!.number, message }]
}

function padded({ cells }: Row, width: number): string[] {
  return Array.from({ length: width }, (_, at) => cells[at] ?? '')
}

/** Gives all rows the header's width, and returns the headers. Only empty, unnamed columns may be absent. */
function squareUp(name: string, header: Row, rows: readonly Row[]): string[] {
  const named = extent(header)
  let width = named
  for (const row of rows) {
    if (row.cells.length < named || extent(row) > header.cells.length) {
      const count = `${row.cells.length} ${row.cells.length === 1 ? 'cell' : 'cells'}`
      throw new UserError(
        `${name}, row ${row.number}: this row has ${count}, but the header has ${named}. Give it one cell for each column, even if that cell is empty.`,
      )
    }
    width = Math.max(width, extent(row))
  }
  for (const row of rows) {
    if (row.cells.length !== width) row.cells = padded(row, width)
  }
  return header.cells.slice(0, width)
}

export function columnOf(table: Table, column: number): string[] {
  return table.rows.map((row) => row.cells[column]!)
}
