import { checkLimit } from '../../../core/limits.ts'
import { checkCells } from '../table/delimited.ts'
import type { Grid } from '../table/grid.ts'

const blockStart = /^<(msa|json|dst|scorer|taxa|tre|csv)\b/
const languageHeader = /(^|\t)(doculect|taxon|taxa|language)(\t|$)/i
const lingpyHeader = /(^|\t)(doculect|tokens|cogids?)(\t|$)/i

const quotedCell = /(?<=^|\t)"[^"]*(?:""[^"]*)*"(?=\t|\r?$)/gm

/** Whether a spreadsheet saved the text: it quotes the cells that need it, and leaves no other quotation mark. */
function isSpreadsheetQuoted(text: string): boolean {
  if (!text.includes('"') || /^[#@<]/m.test(text)) return false
  return !text.replace(quotedCell, (cell) => (/[,;"\t\n]/.test(cell.slice(1, -1)) ? '' : cell)).includes('"')
}

/** The lines that are not empty, without the insides of blocks such as `<msa>`. */
function* linesOf(text: string): Generator<{ number: number; line: string; isMetadata: boolean }> {
  let closingTag: string | null = null
  let number = 0
  for (const [, line = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++
    if (closingTag !== null) {
      if (line.startsWith(closingTag)) closingTag = null
    } else if (line.trim() !== '') {
      const block = blockStart.exec(line)?.[1]
      if (block && !line.includes(`</${block}`)) closingTag = `</${block}`
      yield { number, line, isMetadata: !!block || /^@\w+:/.test(line) }
    }
  }
}

/** Whether a text is a LingPy or EDICTOR wordlist: it has such a header near its top, and no quoting. */
export function isWordlist(text: string): boolean {
  const hasHeader = linesOf(text)
    .filter(({ line, isMetadata }) => !isMetadata && !line.startsWith('#'))
    .take(11)
    .some(({ line }) => line.includes('\t') && languageHeader.test(line) && lingpyHeader.test(line))
  return hasHeader && !isSpreadsheetQuoted(text)
}

/** The cells of a wordlist, which has comments, `@key: value` lines and blocks among its rows. */
export function parseWordlist(text: string, name: string): Grid {
  checkCells(text, '\t', name)
  const grid: Grid = { name, rows: [], notices: [], tabbed: true }
  for (const { number, line, isMetadata } of linesOf(text)) {
    checkLimit('rows', number, name)
    if (isMetadata)
      grid.notices.push({ kind: 'skipped', row: number, message: 'LingPy’s own metadata was passed over.' })
    else grid.rows.push({ number, cells: line.startsWith('#') ? [line] : line.split('\t') })
  }
  return grid
}
