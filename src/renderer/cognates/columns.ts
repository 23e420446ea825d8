import { alignStretches, soundPlaces } from '../../core/cognates/columns.ts'
import { spell } from '../../core/phonology/segments.ts'
import type { Piece } from '../../shared/cognates/draft.ts'

/** A piece in the columns of its group, with the rest of its form on either side. */
export interface Line {
  piece: Piece
  before: string
  /** The places of the form's segments, with null for a gap. They end with its last sound. */
  cells: (number | null)[]
  after: string
}

const lengthOf = (text: string): number => text.replace(/\p{M}/gu, '').length

/** `widths` are those of the columns, and `margin` that of what comes before them, in letters. */
export function alignGroup(pieces: readonly Piece[]): { lines: Line[]; widths: number[]; margin: number } {
  const { rows } = alignStretches(pieces)
  const lines = rows.map((cells, index): Line => {
    const piece = pieces[index]!
    const places = soundPlaces(piece)
    return {
      piece,
      before: spell(piece.segments.slice(0, places[0])),
      cells: cells.slice(0, cells.findLastIndex((at) => at !== null) + 1),
      after: spell(piece.segments.slice((places.at(-1) ?? Infinity) + 1)),
    }
  })
  const widest = (textOf: (line: Line) => string): number =>
    Math.max(...lines.map((line) => lengthOf(textOf(line))))
  return {
    lines,
    widths: rows[0]!.map((_, column) =>
      widest(({ piece, cells }) => piece.segments[cells[column] ?? -1] ?? '-'),
    ),
    margin: widest(({ before }) => before),
  }
}
