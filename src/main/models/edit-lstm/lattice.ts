import { maxWordLength } from '../../../core/training/word-length.ts'

/** The four edits of a cell, in their order. The first two share one distribution, and the last two another. */
export const substitute = 0
export const remove = 1
export const insert = 2
export const end = 3
export const editsInCell = 4

const maxCells = (maxWordLength + 1) ** 2

/** Sums start from this and not from 1, which doubles the range of a float and spares a logarithm in every cell. */
const unit = 1e300

/**
 * The dynamic programme of He, Tomlin & Klein (2023), which sums over all the ways to edit a protoform into a reflex.
 * Each segment is deleted or substituted, perhaps by itself. After a substitution, and after the word's start,
 * segments are inserted until an edit ends that. So *ab gives "ac" by end, a→a, end, b→c, end, and also by end,
 * a→a, insert c, end, delete b, among others.
 *
 * Cell (i, j) is at the protoform's segment i, where 0 is its start, with j segments of the reflex written.
 */
export class Lattice {
  rows = 0
  columns = 0
  /** The probabilities of each cell's edits, row by row. A written segment is the reflex's next one. */
  readonly edits = new Float64Array(maxCells * editsInCell)
  /** The probability of reaching a cell before its segment is edited, and after it was substituted. */
  private readonly before = new Float64Array(maxCells + maxWordLength + 1)
  private readonly after = new Float64Array(maxCells)

  /** Makes room for two words of these lengths. */
  resize(protoform: number, reflex: number): void {
    this.rows = protoform + 1
    this.columns = reflex + 1
  }

  /** log P(reflex | protoform). It is finite, even where that is too small for a float. */
  logLikelihood(): number {
    const { rows, columns, edits, before, after } = this
    before.fill(0, 0, columns)
    for (let row = 0, cell = 0; row < rows; row++) {
      let inserting = row === 0 ? unit : 0
      for (let column = 0; column < columns; column++, cell++) {
        const at = cell * editsInCell
        const waiting = before[cell]!
        after[cell] = inserting
        before[cell + columns] = inserting * edits[at + end]! + waiting * edits[at + remove]!
        inserting = inserting * edits[at + insert]! + waiting * edits[at + substitute]!
      }
    }
    return Math.log(before[(rows + 1) * columns - 1]! || Number.MIN_VALUE) - Math.log(unit)
  }

  /** The probability that each edit was made, given both words, in the layout of `edits`. */
  posteriors(): Float32Array {
    this.logLikelihood()
    const { rows, columns, edits, before, after } = this
    const made = new Float32Array(rows * columns * editsInCell)
    // Backwards, the probability of having passed a state is shared among the two edits that lead to it.
    const passedBelow = new Float64Array(columns)
    passedBelow[columns - 1] = 1
    for (let row = rows - 1, cell = rows * columns - 1; row >= 0; row--) {
      let passedRight = 0
      for (let column = columns - 1; column >= 0; column--, cell--) {
        const at = cell * editsInCell
        const share = (passed: number, part: number, whole: number): number =>
          passed > 0 && whole > 0 ? passed * (part / whole) : 0
        const [below, right] = [before[cell + columns]!, after[cell + 1]!]
        const substituted = share(passedRight, before[cell]! * edits[at + substitute]!, right)
        const removed = share(passedBelow[column]!, before[cell]! * edits[at + remove]!, below)
        const inserted = share(passedRight, after[cell]! * edits[at + insert]!, right)
        const ended = share(passedBelow[column]!, after[cell]! * edits[at + end]!, below)
        made[at + substitute] = substituted
        made[at + remove] = removed
        made[at + insert] = inserted
        made[at + end] = ended
        passedBelow[column] = substituted + removed
        passedRight = inserted + ended
      }
    }
    return made
  }
}
