import type { Sheet } from 'hucre'
import { cellRef } from 'hucre/xlsx'
import { UserError } from '../../../../core/errors.ts'
import type { Notice } from '../../../../core/lexicon/dataset.ts'
import { checkLimit } from '../../../../core/limits.ts'
import { choose } from '../../reading.ts'
import type { Grid, Merge, Row } from '../grid.ts'
import { withoutStamps } from '../stamp-column.ts'
import { commentText, displayed, threadsOf } from './cell.ts'
import { openWorkbook, type WorkbookKind } from './open.ts'

export interface ChosenSheet {
  grid: Grid
  sheet: string
  sheets: string[]
}

const isFilled = (value: unknown): boolean => value !== null && value !== undefined && value !== ''

function isTable({ rows, hidden, veryHidden }: Sheet): boolean {
  const used = rows.filter((row) => row.some(isFilled))
  const column = used[0]?.findIndex(isFilled)
  const isWide = used.some((row) => row.some((value, at) => at !== column && isFilled(value)))
  return !hidden && !veryHidden && used.length > 1 && isWide
}

/** Reads the sheet named `wanted` of a workbook, else the first visible one that holds a table. */
export async function readSheet(
  kind: WorkbookKind,
  bytes: Uint8Array,
  path: string,
  wanted?: string,
): Promise<ChosenSheet> {
  const all = await openWorkbook(kind, bytes, path)
  const used = all.filter(({ rows }) => rows.some((row) => row.some(isFilled)))
  const sheets = used.map((sheet) => sheet.name)
  const chosen =
    wanted === undefined ? (used.find(isTable) ?? used[0]) : used[choose(sheets, wanted, 'sheet', path)]
  if (!chosen) throw new UserError(`${path} is empty.`)
  const grid = gridOf(chosen, sheets.length > 1 ? `${path}, sheet ${chosen.name}` : path)
  if (sheets.length > 1 && wanted === undefined) {
    const others = sheets.filter((name) => name !== chosen.name).join(', ')
    grid.notices.unshift({
      kind: 'skipped',
      message: `Only the sheet ${chosen.name} was read, not ${others}.`,
    })
  }
  if (kind !== 'xlsx') {
    grid.notices.unshift({
      kind: 'warning',
      message: `Raised text (superscript) is not read from ${kind.toUpperCase()} files: pʰ comes as ph. Nor are comments, and struck-out text and hidden rows are read like any other. Saving the file as XLSX keeps all of these.`,
    })
  }
  return { grid, sheet: chosen.name, sheets }
}

function gridOf(sheet: Sheet, name: string): Grid {
  const { rows: all, notices } = rowsOf(sheet)
  const hidden = all.filter(({ number }) => sheet.rowDefs?.get(number - 1)?.hidden).map((row) => row.number)
  // A row that is missing from an export counts as deleted, which nobody means by a filter.
  const readsHidden = hidden.length > 0 && withoutStamps({ name, rows: all, notices: [] }).isStamped
  const omitted = new Set(readsHidden ? [] : hidden)
  const rows = all.filter(({ number }) => !omitted.has(number))
  const kept = notices.filter(({ row }) => !omitted.has(row!))
  if (hidden.length > 0) kept.push(hiddenNotice(hidden, readsHidden))
  if (rows.length === 0 && hidden.length > 0)
    throw new UserError(`${name}: all rows are hidden. Show those that are to be read, and save it.`)
  return squared({ name, rows, notices: kept, merges: mergesOf(sheet, rows) })
}

/** The rows that hold anything. Their cells are sparse, and counted from the sheet's first column. */
function rowsOf(sheet: Sheet): { rows: Row[]; notices: Notice[] } {
  const notices: Notice[] = []
  const threads = threadsOf(sheet)
  const rows = Array.from(sheet.rows, (values = [], index): Row => {
    const row: Row = { number: index + 1, cells: [] }
    for (const [column, value = null] of values.entries()) {
      const cell = sheet.cells?.get(`${index},${column}`)
      const { text, remarks = [] } = displayed(value, cell)
      if (text !== '') row.cells[column] = text
      for (const { kind, message } of remarks)
        notices.push({ kind, row: row.number, message: `Cell ${cellRef(index, column)} ${message}` })
    }
    return row
  })
  for (const [key, { comment }] of sheet.cells ?? []) {
    if (!comment) continue
    const [index, column] = key.split(',').map(Number) as [number, number]
    // Beside a thread, Excel stores a comment that only says that there is one.
    const text = threads.get(cellRef(index, column)) ?? commentText(comment)
    if (text === '') continue
    if (rows[index]?.cells[column]) (rows[index].comments ??= {})[column] = text
    else {
      const message = `Cell ${cellRef(index, column)} is empty, so its comment was left out: “${text}”.`
      notices.push({ kind: 'skipped', row: index + 1, message })
    }
  }
  for (const { startRow, endRow, startCol, endCol } of sheet.merges ?? []) {
    const text = rows[startRow]?.cells[startCol]
    for (const { cells } of rows.slice(startRow, endRow + 1)) {
      // LibreOffice can keep what the covered cells held before.
      cells.fill('', startCol, endCol + 1)
      if (text) cells[startCol] = text
    }
  }
  return { rows: rows.filter(({ cells }) => cells.some(isFilled)), notices }
}

/** The merged cells that hold text, cut to the rows that are read. */
function mergesOf(sheet: Sheet, rows: readonly Row[]): Merge[] {
  if (!sheet.merges) return []
  const byNumber = new Map(rows.map((row) => [row.number, row]))
  return sheet.merges.flatMap(({ startRow, endRow, startCol: left, endCol: right }) => {
    let [top, bottom] = [startRow + 1, Math.min(endRow + 1, sheet.rows.length)]
    while (top <= bottom && !byNumber.has(top)) top++
    while (top <= bottom && !byNumber.has(bottom)) bottom--
    return top <= bottom && byNumber.get(top)!.cells[left] ? [{ top, bottom, left, right }] : []
  })
}

function hiddenNotice(numbers: readonly number[], wereRead: boolean): Notice {
  const listed = numbers.slice(0, 10).join(', ') + (numbers.length > 10 ? ', …' : '')
  const isOne = numbers.length === 1
  const rows = isOne ? 'This row is hidden' : `${numbers.length} rows are hidden or filtered out (${listed})`
  const [was, them] = isOne ? ['was', 'it'] : ['were', 'them']
  const row = numbers[0]!
  return wereRead
    ? { kind: 'warning', row, message: `${rows}, but ${was} read, since the workbook is an export.` }
    : {
        kind: 'skipped',
        row,
        message: `${rows}, and ${was} left out. To import ${them}, show ${them} and save.`,
      }
}

/** Cuts off the empty columns at both sides, and gives every row the same width. */
function squared(grid: Grid & { merges: Merge[] }): Grid {
  let [first, last] = [Infinity, 0]
  for (const { cells } of grid.rows) {
    first = Math.min(first, cells.findIndex(isFilled))
    last = Math.max(last, cells.findLastIndex(isFilled) + 1)
  }
  const width = Math.max(0, last - first)
  checkLimit('cells', grid.rows.length * width, grid.name)
  for (const row of grid.rows) {
    row.cells = Array.from({ length: width }, (_, at) => row.cells[first + at] ?? '')
    row.comments &&= Object.fromEntries(Object.entries(row.comments).map(([at, text]) => [+at - first, text]))
  }
  const merges = grid.merges.map((merge) => ({
    ...merge,
    left: merge.left - first,
    right: Math.min(merge.right, last - 1) - first,
  }))
  return { ...grid, merges }
}
