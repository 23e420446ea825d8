import { stringify } from 'csv-stringify/browser/esm/sync'
import { parseTabbed } from '../../../core/lexicon/tabbed.ts'
import type { Cell } from '../../../shared/lexicon/edits.ts'
import { noteCopied } from '../../typing/type-ahead.ts'

export type CopiedCell = Omit<Cell, 'column'>

/** What the grid last put on the clipboard. It outlasts a visit to another screen. */
let own: { project: string; text: string; cells: CopiedCell[][] } | null = null

/** Windows changes the line ends of text on the clipboard. */
const withPlainEnds = (text: string): string => text.replaceAll('\r\n', '\n')

/**
 * The cells of pasted text, and a notice if they could be read otherwise. The grid's own come back exactly, and
 * within their project with what was cut.
 */
export function pastedCells(text: string, project: string): { block: CopiedCell[][]; doubt?: string } {
  if (own?.text === withPlainEnds(text))
    return {
      block: own.project === project ? own.cells : own.cells.map((row) => row.map(({ text }) => ({ text }))),
    }
  const {
    rows,
    doubts: [first],
  } = parseTabbed(text, 'clipboard')
  return {
    block: rows.map((row) => row.map((text) => ({ text }))),
    doubt: first && `Row ${first.row} of the pasted cells: ${first.message}`,
  }
}

/** A table whose cells are marked as text, so that a spreadsheet does not take `-ka` or `=ni` for a formula. */
function asTable(cells: string[][]): string {
  const cell = (text: string): string =>
    `<td style='mso-number-format:"\\@"' sdnum="0;0;@">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</td>`
  return `<meta charset="utf-8"><table>${cells.map((row) => `<tr>${row.map(cell).join('')}</tr>`).join('')}</table>`
}

/** Puts cells on the clipboard, and tells whether that worked. */
export function copyCells(cells: CopiedCell[][], project: string): boolean {
  const texts = cells.map((row) => row.map(({ text }) => text))
  const text = stringify(texts, { delimiter: '\t', eof: cells.length > 1 })
  function write(event: ClipboardEvent): void {
    event.preventDefault()
    event.stopPropagation()
    event.clipboardData?.setData('text/plain', text)
    event.clipboardData?.setData('text/html', asTable(texts))
  }
  // Unlike navigator.clipboard, this needs no permission, and the window is granted none.
  document.addEventListener('copy', write, { capture: true })
  const copied = document.execCommand('copy')
  document.removeEventListener('copy', write, { capture: true })
  if (!copied) return false
  own = { project, text: withPlainEnds(text), cells }
  noteCopied(text)
  return true
}
