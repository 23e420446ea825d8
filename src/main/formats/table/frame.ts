// From a grid to a table: which rows hold data, and that each has a cell for each column.
import type { Notice } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import type { Frame, ReadOptions, SourceRow } from '../../../shared/import/preview.ts'
import { previewRows } from '../reading.ts'
import { filledOf, isName, sampleOf, shareOf } from './content.ts'
import { checkContent, type Content, extentOf, filledIn, type Grid, type Row, type Table } from './grid.ts'
import { joinHeader } from './joined-header.ts'

export function contentOf(grid: Grid): Content {
  checkLimit('rows', grid.rows.length, grid.name)
  checkContent(grid.rows, grid.name)
  const comments: string[] = []
  const rows: Row[] = []
  for (const given of grid.rows) {
    const isTrimmed = given.cells.every((cell) => cell === cell.trim())
    const row = isTrimmed ? given : { ...given, cells: given.cells.map((cell) => cell.trim()) }
    if (row.cells[0]?.startsWith('#') && filledIn(row).length === 1) comments.push(row.cells[0])
    else if (extentOf(row) > 0 && !row.cells[0]?.startsWith('```')) rows.push(row)
  }
  if (rows.length === 0) throw new UserError(`${grid.name} is empty.`)
  return { ...grid, rows, comments }
}

/** The indexes of the first row of data, and of the row after the last. */
function rangeOf(
  { rows }: Content,
  header: readonly Row[],
  { firstRow = 0, lastRow = Infinity }: ReadOptions,
): [number, number] {
  const least = Math.max(firstRow, (header.at(-1)?.number ?? 0) + 1)
  return [
    rows.findLastIndex(({ number }) => number < least) + 1,
    lastRow < 0
      ? Math.max(0, rows.length + lastRow)
      : rows.findLastIndex(({ number }) => number <= lastRow) + 1,
  ]
}

export function frameOf(content: Content, header: readonly Row[], options: ReadOptions): Frame {
  const { rows } = content
  const [start, end] = rangeOf(content, header, options)
  const around = (at: number, before: number, after: number): number[] =>
    Array.from({ length: before + after }, (_, offset) => at - before + offset)
  const shown = new Set([
    ...around(0, 0, 10),
    ...around(start, 3, previewRows),
    ...around(end, 2, 2),
    rows.length - 1,
  ])
  const source = [...shown]
    .filter((at) => at in rows)
    .sort((one, other) => one - other)
    .map((at): SourceRow => {
      const { number, cells } = rows[at]!
      const use = header.includes(rows[at]!) ? 'header' : at >= start && at < end ? 'data' : 'skipped'
      return { number, cells: cells.slice(0, 200).map((cell) => cell.slice(0, 200)), use }
    })
  return {
    source,
    headerRows: header.length > 0 ? [header[0]!.number, header.at(-1)!.number] : 'none',
    firstRow: (rows[start] ?? rows.at(-1)!).number,
    lastRow: (rows[end - 1] ?? rows[0]!).number,
    rowsAfter: rows.length - end,
  }
}

/** The table under a header, which may have any number of rows. It refuses ragged rows. */
export function tableOf(content: Content, header: readonly Row[], options: ReadOptions): Table {
  const { name, rows: all } = content
  const [start, end] = rangeOf(content, header, options)
  const headerRow = (header.at(-1) ?? all[0]!).number
  const notices = [...content.notices]
  const skip = (row: Row, message: string): void =>
    void notices.push({ kind: 'skipped', row: row.number, message })
  const { above = [], between = [] } = Object.groupBy(all.slice(0, start), (row) =>
    header.includes(row) ? 'header' : row.number < (header[0]?.number ?? 0) ? 'above' : 'between',
  )
  for (const row of above) skip(row, 'This row is above the header.')
  for (const [first, ...more] of [between, all.slice(end)]) {
    const which =
      more.length > 0 ? `This row and ${more.length.toLocaleString('en')} more are` : 'This row is'
    if (first) skip(first, `${which} outside the chosen rows.`)
  }
  const body = all.slice(start, end).filter((row) => {
    const repeats = header.some(
      ({ cells }) => row.cells[1] === cells[1] && row.cells.join('\t') === cells.join('\t'),
    )
    if (repeats) skip(row, 'This row repeats the header.')
    return !repeats
  })
  if (body.length === 0) {
    throw new UserError(
      start < all.length
        ? `${name} has no data in the chosen rows.`
        : `${name} has a header in row ${headerRow}, but no rows below it.`,
    )
  }
  const { headers, details } = joinHeader(header, content.merges)
  checkLimit('columns', headers.findLastIndex(Boolean) + 1, `${name}, row ${headerRow}`)
  const rows = withoutHeadings(content, withMergesFilled(content, body), notices)
  if (content.tabbed) notices.push(...restoreTrimmed(headers, rows))
  return { ...content, headers: squareUp(name, headers, rows), headerRow, details, rows, notices }
}

/** A cell that is merged across columns stands in each of them, unless it is all that its row has. */
function withMergesFilled({ merges = [] }: Content, rows: Row[]): Row[] {
  const byNumber = new Map(merges.length > 0 ? rows.map((row) => [row.number, row]) : [])
  for (const { top, bottom, left, right } of merges) {
    for (let number = top; number <= Math.min(bottom, rows.at(-1)!.number); number++) {
      const row = byNumber.get(number)
      if (!row) continue
      const last = Math.min(right, row.cells.length - 1)
      const columns = Array.from({ length: last - left + 1 }, (_, offset) => left + offset)
      if (number > top) row.inherited = [...(row.inherited ?? []), ...columns]
      if (left > 1 || filledIn(row).length > 1)
        row.cells = [...row.cells].fill(row.cells[left]!, left, last + 1)
    }
  }
  return rows
}

/** Takes out the rows such as BODY PARTS: a lone cell at the left that is merged, or is capitalised unlike its column. */
function withoutHeadings({ merges = [] }: Content, rows: Row[], notices: Notice[]): Row[] {
  const merged = new Set(merges.filter(({ left, right }) => right > left + 1).map(({ top }) => top))
  const isShouted = (cell: string): boolean => /\p{Lu}{3}/u.test(cell) && cell === cell.toUpperCase()
  const isCapitalised = (cell: string): boolean =>
    isName(cell.replace(/^[\d.]+ +/, '')) && /\p{Ll}{2}/u.test(cell)
  const full = sampleOf(rows).filter((row) => filledIn(row).length > 1)
  const signs = [0, 1].map((column) =>
    [isShouted, isCapitalised].filter(
      (sign) => shareOf(filledOf(full.map(({ cells }) => cells[column] ?? '')), sign) < 0.2,
    ),
  )
  let section: string | undefined
  return rows.filter((row, at) => {
    const column = extentOf(row) - 1
    const text = row.cells[column]!
    // Above rows that leave its column blank, it is their concept.
    const isHeading =
      column < 2 &&
      full.length > 0 &&
      filledIn(row).length === 1 &&
      (merged.has(row.number) ||
        (rows[at + 1]?.cells[column] !== '' && signs[column]!.some((sign) => sign(text))))
    if (isHeading) {
      section = text
      notices.push({ kind: 'skipped', row: row.number, message: `“${text}” was read as a heading.` })
    } else if (section) row.section = section
    return !isHeading
  })
}

/**
 * Fills up rows that lost their last, empty cells to an editor. The sign of it is that several rows are short and
 * none ends in an empty cell. A lone short row is more likely a slip, and stays as it is.
 */
function restoreTrimmed(headers: readonly string[], rows: readonly Row[]): Notice[] {
  const width = headers.findLastIndex(Boolean) + 1
  const short = rows.filter(({ cells }) => cells.length > 1 && cells.length < width)
  if (short.length < 2 || rows.some(({ cells }) => cells.at(-1) === '')) return []
  for (const row of short) row.cells = padded(row.cells, width)
  const message = `This row and ${short.length - 1} more are shorter than the header. Their last columns were read as empty.`
  return [{ kind: 'warning', row: short[0]!.number, message }]
}

export function padded(cells: readonly string[], width: number): string[] {
  return Array.from({ length: width }, (_, at) => cells[at] ?? '')
}

/** Gives all rows one width, and returns the headers. Only empty, unnamed columns may be absent. */
function squareUp(name: string, headers: readonly string[], rows: readonly Row[]): string[] {
  const named = headers.findLastIndex(Boolean) + 1
  // A header that leaves the columns of codes blank may have lost the last of them.
  const isOpen = named === 0 || headers.slice(1, named).includes('')
  const usual = sampleOf(rows)
    .map(({ cells }) => cells.length)
    .sort((one, other) => one - other)
  const most = Math.max(headers.length, isOpen ? usual[usual.length >> 1]! : 0)
  let width = named
  for (const row of rows) {
    if (row.cells.length < named || extentOf(row) > most) {
      const count = `${row.cells.length} ${row.cells.length === 1 ? 'cell' : 'cells'}`
      throw new UserError(
        `${name}, row ${row.number}: this row has ${count}, but ${named > 0 ? `the header has ${named}` : `most have ${most}`}. Give it one cell for each column, even if that cell is empty.`,
      )
    }
    width = Math.max(width, extentOf(row))
  }
  checkLimit('columns', width, name)
  checkLimit('cells', width * rows.length, name)
  for (const row of rows) {
    if (row.cells.length !== width) row.cells = padded(row.cells, width)
  }
  return padded(headers, width)
}
