import { kindOfSound } from './corpus.ts'
import type { FamilyScores } from './family-scores.ts'
import { gapPhone, type Matcher, phoneStride } from './matcher.ts'

/** How many observations the family's scores are worth. */
const priorCount = 1.5

/**
 * The correspondences of two languages, as shifts of the family's scores: the log of how often two phones were
 * aligned, over how often the family would lead one to expect. One table serves each pair of languages in turn.
 */
export class PairTable {
  readonly shifts = new Float32Array(phoneStride ** 2)
  readonly #observed = new Float64Array(phoneStride ** 2)
  readonly #expected = new Float64Array(phoneStride ** 2)
  readonly #matcher: Matcher
  readonly #odds: Float32Array
  readonly #kinds: number[]
  /** Every observation, and where those of each concept end. */
  #cells: number[] = []
  #weights: number[] = []
  #ends: number[] = [0]

  constructor({ matcher, tables }: FamilyScores) {
    this.#matcher = matcher
    this.#kinds = matcher.corpus.symbols.map(kindOfSound)
    this.#odds = tables[0]!.map((_, cell) => {
      let total = 0
      for (const table of tables) total += table[cell]!
      return Math.exp(total / tables.length)
    })
  }

  clear(): void {
    for (const cell of this.#cells) this.#observed[cell] = 0
    this.shifts.fill(0)
    this.#cells = []
    this.#weights = []
    this.#ends = [0]
  }

  /** Counts the matcher's last alignment. More than one gap at an edge is an affix, and no correspondence. */
  observe(weight: number): void {
    const matcher = this.#matcher
    const { phone } = matcher.corpus
    matcher.trace()
    const trailing = matcher.overhang(1)
    const leading = matcher.overhang(-1)
    const end = matcher.columns - (leading > 1 ? leading : 0)
    for (let column = trailing > 1 ? trailing : 0; column < end; column++) {
      const left = matcher.left[column]! < 0 ? gapPhone : phone[matcher.left[column]!]!
      const right = matcher.right[column]! < 0 ? gapPhone : phone[matcher.right[column]!]!
      if (left === 0 || right === 0) continue
      this.#observed[left * phoneStride + right]! += weight
      this.#cells.push(left * phoneStride + right)
      this.#weights.push(weight)
    }
  }

  endConcept(): void {
    this.#ends.push(this.#cells.length)
  }

  /** Turns the counts into shifts. The arguments are the symbols of each language's phones. */
  estimate(rows: readonly number[], columns: readonly number[]): void {
    const [observed, expected, kinds] = [this.#observed, this.#expected, this.#kinds]
    const [ofRow, ofColumn] = [new Float64Array(phoneStride), new Float64Array(phoneStride)]
    const [matched, lost] = [new Float64Array(3).fill(1e-9), new Float64Array(3)]
    this.#cells.forEach((cell, at) => {
      const weight = this.#weights[at]!
      const row = Math.floor(cell / phoneStride)
      const column = cell % phoneStride
      if (row === gapPhone) lost[kinds[columns[column]!]!]! += weight
      else if (column === gapPhone) lost[kinds[rows[row]!]!]! += weight
      else {
        ofRow[row]! += weight
        ofColumn[column]! += weight
        matched[kinds[rows[row]!]!]! += weight / 2
        matched[kinds[columns[column]!]!]! += weight / 2
      }
    })
    const expectGap = (cell: number, total: number, kind: number): void => {
      expected[cell] = ((total + observed[cell]!) * lost[kind]!) / (2 * matched[kind]! + lost[kind]!)
      this.#shift(cell)
    }
    for (let column = 1; column < columns.length; column++) {
      const kind = kinds[columns[column]!]!
      expectGap(gapPhone * phoneStride + column, ofColumn[column]!, kind)
      ofColumn[column]! /= Math.sqrt(matched[kind]!)
    }
    for (let row = 1; row < rows.length; row++) {
      const kind = kinds[rows[row]!]!
      const share = ofRow[row]! / Math.sqrt(matched[kind]!)
      expectGap(row * phoneStride + gapPhone, ofRow[row]!, kind)
      for (let column = 1; column < columns.length; column++) {
        const odds = this.#odds[rows[row]! * kinds.length + columns[column]!]!
        expected[row * phoneStride + column] = share * ofColumn[column]! * odds
        this.#shift(row * phoneStride + column)
      }
    }
  }

  /** Takes a concept's observations out (-1), so that its words are no evidence for themselves, or puts them back. */
  count(concept: number, sign: 1 | -1): void {
    for (let at = this.#ends[concept]!; at < this.#ends[concept + 1]!; at++) {
      this.#observed[this.#cells[at]!]! += sign * this.#weights[at]!
      this.#shift(this.#cells[at]!)
    }
  }

  #shift(cell: number): void {
    this.shifts[cell] = Math.log((this.#observed[cell]! + priorCount) / (this.#expected[cell]! + priorCount))
  }
}
