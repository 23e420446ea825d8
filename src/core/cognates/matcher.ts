import { similarityOf, type Sound } from '../phonology/sound-classes.ts'
import { type Corpus, kindOfSound, kinds, longestWord, mostPhones } from './corpus.ts'

/** In a table of two languages' phones, the row and the column of the gap. */
export const gapPhone = mostPhones
export const phoneStride = mostPhones + 1
const noShifts = new Float32Array(phoneStride ** 2)
const stride = longestWord + 1
/** The share of its cost that a gap has at an edge. */
const atStart = 0.6
const atEnd = 0.25

/** A Han sign is a morpheme, and counts for as much as the sounds of one. */
const isLogograph = ({ soundClass, letters }: Sound): boolean =>
  soundClass === 'other' && /^\p{Ideographic}/u.test(letters)

function classScore(one: Sound, other: Sound): number {
  if (isLogograph(one) || isLogograph(other)) return one.segment === other.segment ? 5 : -6
  const similarity = similarityOf(one, other)
  if (similarity === 0) return -6
  if (one.kind === 'tone') return similarity === 1 ? 0.5 : 0
  if (one.kind === 'vowel' && other.kind === 'vowel') return 2.4 * similarity - 1.2
  return 4.2 * similarity - 2
}

/** The log-odds that two symbols correspond, by their sound classes alone. */
export function classScores({ symbols }: Corpus): Float32Array {
  const size = symbols.length
  const scores = new Float32Array(size * size)
  symbols.forEach((one, row) => {
    for (let column = 0; column <= row; column++)
      scores[row * size + column] = scores[column * size + row] = classScore(one, symbols[column]!)
  })
  return scores
}

function gapScore(sound: Sound): number {
  if (isLogograph(sound)) return -4
  if (kindOfSound(sound) === kinds.tone) return -0.3
  if (sound.kind === 'glide' || sound.soundClass === 'laryngeal' || sound.kind === 'other') return -0.7
  return sound.kind === 'vowel' ? -1 : -1.6
}

/** Aligns two items, with cheaper gaps at the start and much cheaper ones at the end. It keeps the last alignment. */
export class Matcher {
  /** The columns, last first: the place of each item's sound in the corpus or -1, and what the column scores. */
  readonly left = new Int32Array(2 * longestWord)
  readonly right = new Int32Array(2 * longestWord)
  readonly gains = new Float64Array(2 * longestWord)
  columns = 0
  /** For each item, what it would score against itself by its sound classes. */
  readonly worth: Float32Array

  readonly corpus: Corpus
  readonly #gaps: Float32Array
  readonly #best = new Float64Array(stride * stride)
  readonly #moves = new Uint8Array(stride * stride)
  readonly #rightGaps = new Float64Array(stride)
  #lastRow = 0
  #lastColumn = 0
  #one = 0
  #other = 0

  constructor(corpus: Corpus) {
    const { items, starts, symbols, symbol, weight } = corpus
    const gaps = symbols.map(gapScore)
    const own = symbols.map((sound) => classScore(sound, sound))
    this.corpus = corpus
    this.#gaps = Float32Array.from(symbol, (at) => gaps[at]!)
    this.worth = Float32Array.from(items, (_, item) => {
      let total = 0
      for (let at = starts[item]!; at < starts[item + 1]!; at++) total += weight[at]! * own[symbol[at]!]!
      return total
    })
  }

  /** `scores` go by symbol, and `shifts` are added to them by the phones of the two languages. */
  score(one: number, other: number, scores: Float32Array, shifts: Float32Array = noShifts): number {
    const { starts, symbol, phone, weight } = this.corpus
    const size = this.corpus.symbols.length
    const best = this.#best
    const moves = this.#moves
    const gaps = this.#gaps
    const rightGaps = this.#rightGaps
    const top = starts[one]! - 1
    const side = starts[other]! - 1
    const rows = starts[one + 1]! - 1 - top
    const columns = starts[other + 1]! - 1 - side
    for (let column = 1; column <= columns; column++) {
      const at = side + column
      rightGaps[column] = weight[at]! * Math.min(0, gaps[at]! + shifts[gapPhone * phoneStride + phone[at]!]!)
      best[column] = best[column - 1]! + atStart * rightGaps[column]!
      moves[column] = 2
    }
    for (let row = 1; row <= rows; row++) {
      const own = weight[top + row]!
      const scoreRow = symbol[top + row]! * size
      const shiftRow = phone[top + row]! * phoneStride
      const gap = own * Math.min(0, gaps[top + row]! + shifts[shiftRow + gapPhone]!)
      const share = row === rows ? atEnd : 1
      let cell = row * stride
      let value = (best[cell] = best[cell - stride]! + atStart * gap)
      moves[cell] = 1
      for (let column = 1; column <= columns; column++) {
        const at = side + column
        cell++
        const match = scores[scoreRow + symbol[at]!]! + shifts[shiftRow + phone[at]!]!
        const across = value + share * rightGaps[column]!
        const down = best[cell - stride]! + (column === columns ? atEnd * gap : gap)
        value = best[cell - stride - 1]! + match * 0.5 * (own + weight[at]!)
        let move = 0
        if (down > value) {
          value = down
          move = 1
        }
        if (across > value) {
          value = across
          move = 2
        }
        best[cell] = value
        moves[cell] = move
      }
    }
    this.#lastRow = rows
    this.#lastColumn = columns
    this.#one = top
    this.#other = side
    return best[rows * stride + columns]!
  }

  /** A score as a share of what the two items would score against themselves. */
  relative(score: number, one: number, other: number): number {
    return (2 * score) / (this.worth[one]! + this.worth[other]! + 1)
  }

  /** How many columns at the start (`step` -1) or the end (1) of the traced alignment have a gap. */
  overhang(step: 1 | -1): number {
    let count = 0
    for (let at = step > 0 ? 0 : this.columns - 1; count < this.columns; at += step, count++)
      if (this.left[at]! >= 0 && this.right[at]! >= 0) break
    return count
  }

  /** Fills in the columns of the last two items that were scored. */
  trace(): void {
    let row = this.#lastRow
    let column = this.#lastColumn
    let count = 0
    for (; row > 0 || column > 0; count++) {
      const cell = row * stride + column
      const move = this.#moves[cell]!
      this.left[count] = move === 2 ? -1 : this.#one + row--
      this.right[count] = move === 1 ? -1 : this.#other + column--
      this.gains[count] = this.#best[cell]! - this.#best[row * stride + column]!
    }
    this.columns = count
  }
}
