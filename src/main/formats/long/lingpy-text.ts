import { checkLimit, limits } from '../../../core/limits.ts'
import type { Grid, Row } from '../table/grid.ts'

const blockStart = /^<(msa|json|dst|scorer|taxa|tre|csv)\b/
const languageHeader = /(^|\t)(doculect|taxon|taxa|language)(\t|$)/i
const lingpyHeader = /(^|\t)(doculect|tokens|cogids?)(\t|$)/i

const quotedCell = /(?<=^|\t)"[^"]*(?:""[^"]*)*"(?=\t|\r?$)/gm

/** Whether a spreadsheet saved the text: it quotes the cells that need it, and leaves no other quotation mark. */
function isSpreadsheetQuoted(text: string): boolean {
  if (!text.includes('"') || /^[#@<]/m.test(text)) return false
  return !text.replace(quotedCell, (cell) => (/[,;"\t\n]/.test(cell.slice(1, -1)) ? '' : cell)).includes('"')
}

/**
 * The cells of a LingPy or EDICTOR wordlist, or null if the text is not one. Such a file has no quoting, and has
 * comments, `@key: value` lines and blocks such as `<msa>` among its rows.
 */
export function parseWordlist(text: string, name: string): Grid | null {
  const grid: Grid = { name, rows: [], notices: [], tabbed: true }
  let closingTag: string | null = null
  let contentRows = 0
  let recognised = false
  for (const [index, line] of text.split(/\r\n?|\n/, limits.rows + 1).entries()) {
    const row: Row = { number: index + 1, cells: [line] }
    const block = blockStart.exec(line)?.[1]
    checkLimit('rows', row.number, name)
    if (closingTag !== null) {
      if (line.startsWith(closingTag)) closingTag = null
    } else if (block || /^@\w+:/.test(line)) {
      if (block && !line.includes(`</${block}`)) closingTag = `</${block}`
      grid.notices.push({
        kind: 'skipped',
        row: row.number,
        message: 'LingPy’s own metadata was passed over.',
      })
    } else if (line.startsWith('#')) grid.rows.push(row)
    else if (line.trim() !== '') {
      recognised ||= line.includes('\t') && languageHeader.test(line) && lingpyHeader.test(line)
      if (!recognised && ++contentRows > 10) return null
      grid.rows.push({ ...row, cells: line.split('\t') })
    }
  }
  return recognised && !isSpreadsheetQuoted(text) ? grid : null
}
