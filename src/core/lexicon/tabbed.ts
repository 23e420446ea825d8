// Spreadsheets put a cell's own quotation marks on the clipboard unescaped, beside cells that they quote. A CSV library
// has quoting on or off for the whole text, so it would read the rows between two ditto marks as one cell.
const quotedCell = /"([^"]*(?:""[^"]*)*)"(?=[\t\r\n]|$)/y
const plainCell = /[^\t\r\n]*/y

/** Marks around both a tab and a line break, or around whole lines, may belong to two cells, as ditto marks do. */
function spansCells(content: string): boolean {
  return (content.includes('\t') && /[\r\n]/.test(content)) || /^[\t\r\n](.*[\t\r\n])?$/s.test(content)
}

/** Whether the quotation marks around `content` are quoting, and not text. */
const isQuoting = {
  /** On the clipboard, only a line break, a tab or a quotation mark is quoted. */
  clipboard: (content: string) => /["\t\r\n]/.test(content) && !spansCells(content),
  /** A file may quote any cell, but a mark that is alone in its cell is a ditto mark. */
  file: (content: string) => !/^(\t|[\r\n].*\t)/s.test(content),
}

export interface Tabbed {
  rows: string[][]
  /** The rows, from 1, with a quotation mark that could be read both ways, and how it was read. */
  doubts: { row: number; message: string }[]
}

/**
 * Tab-separated cells. Each is read by itself, so that a quotation mark in one never changes the reading of another.
 * Any text can be read.
 */
export function parseTabbed(text: string, origin: keyof typeof isQuoting): Tabbed {
  const { rows, doubts }: Tabbed = { rows: [], doubts: [] }
  for (let at = 0; at < text.length; at += text.startsWith('\r\n', at) ? 2 : 1) {
    const row: string[] = []
    do {
      quotedCell.lastIndex = plainCell.lastIndex = at + Math.min(row.length, 1)
      const content = quotedCell.exec(text)?.[1]
      const isQuoted = content !== undefined && isQuoting[origin](content)
      if (content !== undefined && spansCells(content)) {
        const reading = isQuoted ? 'the start of a cell that runs over several lines' : 'text'
        doubts.push({ row: rows.length + 1, message: `A quotation mark was read as ${reading}.` })
      }
      row.push(isQuoted ? content.replaceAll('""', '"').replaceAll('\r\n', '\n') : plainCell.exec(text)![0])
      at = (isQuoted ? quotedCell : plainCell).lastIndex
    } while (text[at] === '\t')
    rows.push(row)
  }
  return { rows, doubts }
}
