import { CsvError, type Options, parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { UserError } from '../../../core/errors.ts'
import { checkLimit, limits } from '../../../core/limits.ts'
import { parseTabbed } from '../../../core/lexicon/tabbed.ts'
import type { Grid } from './grid.ts'

export const tabbedEndings = ['tsv', 'tab', 'txt']

const delimiterHint = /^"?sep=(.)"?[\t,;]*(?=[\r\n])/i

/** Tabs if most lines have one; else the mark that cuts the most lines into the same number of cells. */
function findDelimiter(text: string): string {
  const lines = text
    .slice(0, 200_000)
    .replace(/(?<=^|[\t,;|] ?)"[^"]*(?:""[^"]*)*"/gm, '')
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '' && !/^#[^\t,;]*$/.test(line))
    .slice(0, 50)
  if (lines.filter((line) => line.includes('\t')).length >= lines.length / 2) return '\t'
  const cuts = ['\t', ';', ',', '|'].flatMap((delimiter) =>
    [...Map.groupBy(lines, (line) => line.split(delimiter).length)]
      .filter(([cells, agreeing]) => cells > 1 && (agreeing.length > 1 || lines.length <= 2))
      .map(([cells, agreeing]) => ({ delimiter, cells, lines: agreeing.length })),
  )
  return cuts.sort((one, other) => other.lines - one.lines || other.cells - one.cells)[0]?.delimiter ?? '\t'
}

function checkLines(text: string, name: string): void {
  const ends = text.matchAll(/\r\n?|\n/g).take(limits.rows + 1)
  checkLimit(
    'rows',
    ends.reduce((count) => count + 1, 0),
    name,
  )
}

/** Refuses a text with too many cells before it is cut into them. */
export function checkCells(text: string, delimiter: string, name: string): void {
  let cells = 0
  for (let at = text.indexOf(delimiter); at >= 0; at = text.indexOf(delimiter, at + 1)) cells++
  checkLimit('cells', cells, name)
}

/** Splits text into cells by the given dialect. */
export function parseCells(text: string, name: string, dialect: Options): string[][] {
  checkLines(text, name)
  try {
    return parse(text, { record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, ...dialect })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new UserError(
      `${name}, row ${Number(error.records) + 1}: a quotation mark opens a cell but does not close it.`,
    )
  }
}

/** The cells of CSV, TSV or text pasted from a spreadsheet. */
export function parseDelimited(content: string, name: string): Grid {
  const hint = delimiterHint.exec(content)
  const text = content.slice(hint?.[0].length)
  const delimiter = hint?.[1] ?? findDelimiter(text)
  const firstLine = /^.*/.exec(text)![0]
  checkLimit('columns', firstLine.split(delimiter, limits.columns + 1).length, `${name}, row 1`)
  checkCells(text, delimiter, name)
  const tabbed = delimiter === '\t'
  if (tabbed) checkLines(text, name)
  const { rows, doubts } = tabbed
    ? parseTabbed(text, 'file')
    : { rows: parseCells(text, name, { delimiter, relax_quotes: true, ltrim: true }), doubts: [] }
  return {
    name,
    rows: rows.map((cells, index) => ({ number: index + 1, cells: cells.map(unprotect) })),
    notices: doubts.map((doubt) => ({ kind: 'warning', ...doubt })),
    tabbed,
  }
}

const formulaStart = /^'*[=+\-@]/

/** An apostrophe keeps a spreadsheet from running a cell as a formula (OWASP, "CSV Injection"). */
function protect(cell: string): string {
  return formulaStart.test(cell) ? `'${cell}` : cell
}

export function unprotect(cell: string): string {
  return cell.startsWith("'") && formulaStart.test(cell) ? cell.slice(1) : cell
}

/** Text that a spreadsheet opens without running any cell, and that `parseDelimited` reads back unchanged. */
export function formatDelimited(rows: readonly string[][], delimiter: ',' | '\t'): string {
  const cells = rows.map((row) => row.map((cell) => protect(cell.trim())))
  // Without a byte order mark, Excel garbles the IPA in a CSV file.
  return stringify(cells, {
    delimiter,
    bom: delimiter === ',',
    quoted_match: delimiter === ',' ? /[\r\t;]/ : /\r/,
  })
}
