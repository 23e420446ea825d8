import { rowOf } from '../../core/alignment/profile.ts'
import { alignWords } from '../../core/alignment/progressive.ts'
import { Scores } from '../../core/alignment/scores.ts'
import { isBoundary, spell } from '../../core/phonology/segments.ts'
import { type Piece, placesOf } from '../../shared/cognates/draft.ts'

/** A piece in the columns of its group, with the rest of its form on either side. */
export interface Line {
  piece: Piece
  before: string
  /** The places of the form's segments, with null for a gap. */
  cells: (number | null)[]
  after: string
}

const lengthOf = (text: string): number => text.replace(/\p{M}/gu, '').length

/** `widths` are those of the columns, and `margin` that of what comes before them, in letters. */
export function alignGroup(pieces: readonly Piece[]): { lines: Line[]; widths: number[]; margin: number } {
  const scores = new Scores()
  const sounds = pieces.map((piece) => placesOf(piece).filter((at) => !isBoundary(piece.segments[at]!)))
  const words = pieces.map(({ rank, segments }, index) =>
    rowOf(
      scores,
      index,
      rank,
      sounds[index]!.map((at) => [segments[at]!]),
    ),
  )
  const lines = alignWords(scores, words)
    .toSorted((one, other) => one.index - other.index)
    .map(({ index, cells }): Line => {
      const [piece, places] = [pieces[index]!, sounds[index]!]
      let next = 0
      return {
        piece,
        before: spell(piece.segments.slice(0, places[0])),
        cells: cells.map(({ segments }) => (segments.length > 0 ? places[next++]! : null)),
        after: spell(piece.segments.slice((places.at(-1) ?? Infinity) + 1)),
      }
    })
  const widest = (textOf: (line: Line) => string): number =>
    Math.max(...lines.map((line) => lengthOf(textOf(line))))
  return {
    lines,
    widths: lines[0]!.cells.map((_, column) =>
      widest(({ piece, cells }) => piece.segments[cells[column] ?? -1] ?? '-'),
    ),
    margin: widest(({ before }) => before),
  }
}
