const quotedCell = /"([^"]*(?:""[^"]*)*)"(?=[\t\r\n]|$)/y
const plainCell = /[^\t\r\n]*/y

/**
 * Whether quotation marks were put around this by a spreadsheet, which does so for a line break, a tab or a quotation
 * mark. Marks around both a tab and a line break, or around whole lines, belong to two cells, as ditto marks do.
 */
function neededQuotes(content: string): boolean {
  const spansCells =
    (content.includes('\t') && /[\r\n]/.test(content)) || /^[\t\r\n](.*[\t\r\n])?$/s.test(content)
  return /["\t\r\n]/.test(content) && !spansCells
}

/**
 * Cells as spreadsheets put them on the clipboard. Each cell is read by itself, so that a quotation mark in one never
 * changes the reading of another. Any text can be read.
 */
export function parseTabbed(text: string): string[][] {
  const rows: string[][] = []
  for (let at = 0; at < text.length; at += text.startsWith('\r\n', at) ? 2 : 1) {
    const row: string[] = []
    do {
      quotedCell.lastIndex = plainCell.lastIndex = at + Math.min(row.length, 1)
      const content = quotedCell.exec(text)?.[1]
      const isQuoted = content !== undefined && neededQuotes(content)
      row.push(isQuoted ? content.replaceAll('""', '"').replaceAll('\r\n', '\n') : plainCell.exec(text)![0])
      at = (isQuoted ? quotedCell : plainCell).lastIndex
    } while (text[at] === '\t')
    rows.push(row)
  }
  return rows
}
