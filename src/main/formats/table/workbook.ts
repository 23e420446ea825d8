import { PassThrough } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import ExcelJS from 'exceljs'
import { zipSync } from 'fflate'
import { format } from 'numfmt'
import type { Notice } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import { unpack } from '../archive.ts'
import { choose } from '../reading.ts'
import type { Grid, Row } from './grid.ts'

export interface Sheet {
  grid: Grid
  sheet: string
  sheets: string[]
}

/** Reads the sheet named `wanted` of an XLSX workbook, else the first visible one that holds a table. */
export async function readSheet(bytes: Uint8Array, path: string, wanted?: string): Promise<Sheet> {
  const parts = unpack(bytes, path)
  const workbook = new ExcelJS.Workbook()
  try {
    // Packed again from the checked parts, so that the library cannot unpack more than the limit.
    const checked = zipSync(parts, { level: 0 })
    await workbook.xlsx.load(checked.buffer as ArrayBuffer, {
      ignoreNodes: ['dataValidations', 'conditionalFormatting', 'drawing', 'picture'],
    })
  } catch {
    throw new UserError(`${path} cannot be read as an Excel workbook. Save it as XLSX or as CSV UTF-8.`)
  }
  const used = workbook.worksheets.filter((sheet) => sheet.actualRowCount > 0)
  const sheets = used.map((sheet) => sheet.name)
  const isTable = (sheet: ExcelJS.Worksheet): boolean =>
    sheet.state === 'visible' && sheet.actualRowCount > 1 && sheet.actualColumnCount > 1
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
  return { grid, sheet: chosen.name, sheets }
}

function gridOf(sheet: ExcelJS.Worksheet, name: string): Grid {
  const rows: Row[] = []
  const notices: Notice[] = []
  let [first, last] = [Infinity, 0]
  sheet.eachRow((row, number) => {
    const cells: string[] = []
    row.eachCell((cell, column) => {
      // A merged cell counts in each of its rows, but only in its first column.
      if (cell.master.col !== cell.col) return
      const { text, doubt } = displayed(cell.master.value, cell.master.numFmt)
      if (doubt) notices.push({ kind: 'warning', row: number, message: `Cell ${cell.address} ${doubt}` })
      if (text === '') return
      cells[column - 1] = text
      first = Math.min(first, column - 1)
      last = Math.max(last, column)
    })
    rows.push({ number, cells })
  })
  const width = Math.max(0, last - first)
  checkLimit('cells', rows.length * width, name)
  for (const row of rows) row.cells = Array.from({ length: width }, (_, at) => row.cells[first + at] ?? '')
  return { name, rows, notices }
}

/** A cell as the spreadsheet shows it, with a `doubt` where that may not be what was typed. */
function displayed(value: ExcelJS.CellValue, pattern = 'General'): { text: string; doubt?: string } {
  const retyped = (kind: string, text: string): { text: string; doubt: string } => ({
    text,
    doubt: `holds ${kind}, not text. It was read as displayed: “${text}”.`,
  })
  if (value === null || value === undefined) return { text: '' }
  if (typeof value === 'string') return { text: value }
  if (typeof value === 'boolean') return retyped('a truth value', value ? 'TRUE' : 'FALSE')
  if (typeof value === 'number') {
    return {
      text: /^(General|@)$/i.test(pattern) ? String(value) : format(pattern, value, { throws: false }),
    }
  }
  if (value instanceof Date)
    return retyped('a date', format(pattern, value, { throws: false, ignoreTimezone: true }))
  if ('richText' in value) return { text: value.richText.map((run) => run.text).join('') }
  if ('hyperlink' in value) return displayed(value.text, pattern)
  if ('error' in value) return { text: '', doubt: `shows the error ${value.error}. It was read as empty.` }
  if (value.result !== undefined && !(typeof value.result === 'object' && 'error' in value.result)) {
    return displayed(value.result, pattern)
  }
  // What is left of a suffix such as -ka or a clitic such as =ma that the spreadsheet took for a formula.
  const formula = value.formula ?? ''
  if (!/^[+-]?[\p{L}\p{M}=+-]+$/u.test(formula))
    return { text: '', doubt: 'holds a formula without a result. It was read as empty.' }
  return retyped('a formula', /^[+-]/.test(formula) ? formula : `=${formula}`)
}

const excel = { rows: 1_048_576, columns: 16_384, characters: 32_767 }

/** A workbook of one sheet in which every cell is text, and stays text when it is edited. */
export async function formatWorkbook(
  rows: readonly string[][],
  path: string,
  hidesLast = false,
): Promise<Uint8Array> {
  const width = rows[0]?.length ?? 0
  if (
    rows.length > excel.rows ||
    width > excel.columns ||
    rows.some((row) => row.some((cell) => cell.length > excel.characters))
  ) {
    throw new UserError(
      `Cannot write ${path}: the table or one of its cells is too large for Excel. Export it as CSV.`,
    )
  }
  const stream = new PassThrough()
  const bytes = buffer(stream)
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useStyles: true, useSharedStrings: true })
  workbook.creator = workbook.lastModifiedBy = 'Urform'
  const sheet = workbook.addWorksheet('Lexicon', { views: [{ state: 'frozen', ySplit: 1 }] })
  sheet.columns = Array.from({ length: width }, (_, column) => ({
    width: column === 0 ? 8 : 18,
    hidden: hidesLast && column === width - 1,
    style: { numFmt: '@' },
  }))
  // The library looks a style up quickly only if it has seen the same object before.
  const [heading, plain] = [{ numFmt: '@', font: { bold: true } }, { numFmt: '@' }]
  for (const [index, cells] of rows.entries()) {
    // In a workbook's XML, _x0041_ means "A" unless its underscore is escaped.
    const row = sheet.addRow(cells.map((cell) => cell.replace(/_(?=x[0-9A-F]{4}_)/g, '_x005F_') || null))
    row.eachCell({ includeEmpty: true }, (cell) => (cell.style = index === 0 ? heading : plain))
    row.commit()
  }
  await workbook.commit()
  return bytes
}
