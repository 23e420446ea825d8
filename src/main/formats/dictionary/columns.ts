import type { Table } from './document.ts'
import { plain } from './layout.ts'

/** In characters of a table's type: the width of the page, and the space around a cell's text. */
const lineLength = 100
const padding = 3

/** Diacritics take no room, and Chinese characters twice as much as letters. */
function widthOf(text: string): number {
  return text.replace(/\p{M}/gu, '').replace(/[\p{scx=Han}\p{sc=Hangul}MWmw]/gu, '..').length
}

/**
 * Each column's share of the width of the page. The shares add up to 1 at most. As in a browser, a column has room for its
 * longest word, and what is left goes to those whose cells would otherwise be broken.
 */
export function columnShares({ shares, header, rows }: Table): number[] {
  const columns = header.map((_cell, column) => [header, ...rows].map((row) => plain(row[column] ?? [])))
  const widest = (texts: string[]): number =>
    padding + texts.reduce((most, text) => Math.max(most, widthOf(text)), 1)
  const least = columns.map((texts) => widest(texts.flatMap((text) => text.split(/ |(?=\p{sc=Han})/u))))
  const wanted =
    shares?.map((share, column) => Math.max(least[column]!, share * lineLength)) ?? columns.map(widest)
  const sum = (widths: number[]): number => widths.reduce((total, width) => total + width, 0)
  const granted = Math.min(1, Math.max(0, lineLength - sum(least)) / (sum(wanted) - sum(least) || 1))
  const widths = least.map((width, column) => width + granted * (wanted[column]! - width))
  return widths.map((width) => width / Math.max(sum(widths), lineLength))
}
