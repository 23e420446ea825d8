import { parse } from 'csv-parse/browser/esm/sync'
import { stringify } from 'csv-stringify/browser/esm/sync'

/** Cells as spreadsheets put them on the clipboard. Text whose quotes do not pair up is taken literally. */
export function parseCells(text: string): string[][] {
  const options = { delimiter: '\t', record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true }
  try {
    return parse(text, options)
  } catch {
    return parse(text, { ...options, quote: false })
  }
}

/** A table whose cells are marked as text, so that a spreadsheet does not take `-ka` or `=ni` for a formula. */
function asTable(cells: string[][]): string {
  const cell = (text: string): string =>
    `<td style='mso-number-format:"\\@"' sdnum="0;0;@">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</td>`
  return `<meta charset="utf-8"><table>${cells.map((row) => `<tr>${row.map(cell).join('')}</tr>`).join('')}</table>`
}

/** Puts cells on the clipboard, and tells whether that worked. */
export function copyCells(cells: string[][]): boolean {
  function write(event: ClipboardEvent): void {
    event.preventDefault()
    event.stopPropagation()
    event.clipboardData?.setData('text/plain', stringify(cells, { delimiter: '\t', eof: cells.length > 1 }))
    event.clipboardData?.setData('text/html', asTable(cells))
  }
  // Unlike navigator.clipboard, this needs no permission, and the window is granted none.
  document.addEventListener('copy', write, { capture: true })
  const copied = document.execCommand('copy')
  document.removeEventListener('copy', write, { capture: true })
  return copied
}
