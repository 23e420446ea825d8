import { type Table, tidied } from './document.ts'

const lineLength = 95
const padding = 4

/** Each column's share of the width of the page, from its longest cell. The shares add up to 1 at most. */
export function columnShares({ shares, header, rows }: Table): number[] {
  if (shares) return shares
  const widths = header.map((_cell, column) =>
    [header, ...rows].reduce((widest, row) => {
      const length = tidied(row[column] ?? []).reduce((sum, { text }) => sum + text.length, padding)
      return Math.max(widest, Math.min(length, lineLength * 0.7))
    }, padding),
  )
  const total = widths.reduce((sum, width) => sum + width, 0)
  return widths.map((width) => width / Math.max(total, lineLength))
}
