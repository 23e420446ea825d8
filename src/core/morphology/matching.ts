import type { Phone, Scores } from '../alignment/scores.ts'
import { type Overhangs, shapeNumber } from './overhangs.ts'

export const matching = {
  /** Taken from the score of any two sounds, so that those which are alike by chance gain nothing. */
  chance: 0.75,
  vowelGap: -1.5,
  consonantGap: -2.5,
  /** The worst score of what the cognate has beyond the word. That may be an affix of its own. */
  foreignOverhang: -2.5,
}

/** Some sounds of a word, ready to be compared. Its tables have the run from `start` up to `end` at `start * size + end`. */
export interface Stretch {
  language: number
  phones: readonly Phone[]
  size: number
  gaps: readonly number[]
  shapes: readonly number[]
}

/** Words have few shapes among them. */
const tablesByShape = new Map<string, Pick<Stretch, 'gaps' | 'shapes'>>()

export function stretchOf(language: number, phones: readonly Phone[], shape: string): Stretch {
  const size = shape.length + 1
  if (!tablesByShape.has(shape))
    tablesByShape.set(shape, {
      gaps: [...shape].map((kind) => (kind === 'C' ? matching.consonantGap : matching.vowelGap)),
      shapes: Array.from({ length: size * size }, (_, at) =>
        shapeNumber(shape.slice(Math.floor(at / size), at % size)),
      ),
    })
  const { gaps, shapes } = tablesByShape.get(shape)!
  return { language, phones, size, gaps, shapes }
}

export const longestWord = 32
const impossible = -Infinity
// Scratch space, since a large project has a million matches.
const scratch = (): Float64Array => new Float64Array((longestWord + 1) ** 2)
const [pairs, table, ended, before, after] = [scratch(), scratch(), scratch(), scratch(), scratch()]

/**
 * A word against a cognate, by local alignment (Smith & Waterman 1981) from each of its sounds. A block of the word
 * begins and ends with a sound that has a counterpart.
 */
export class Match {
  readonly #word: Stretch
  readonly #other: Stretch
  readonly #scores: Scores
  readonly #overhangs: Overhangs
  /** How well each run of the word does as its root: as a block, with the overhangs around it. */
  readonly roots: number[]
  /** The best block. */
  start = 0
  end = 0
  score = impossible

  constructor(word: Stretch, other: Stretch, scores: Scores, overhangs: Overhangs) {
    this.#word = word
    this.#other = other
    this.#scores = scores
    this.#overhangs = overhangs
    this.roots = new Array<number>(word.size ** 2).fill(impossible)
    this.#prepare()
    for (let start = 0; start < word.size - 1; start++) this.#fill(start)
    this.#addOverhangs()
  }

  #prepare(): void {
    const { language, phones, size, shapes } = this.#other
    const initial = this.#overhangs.scores(language, this.#word.language, 0)
    const final = this.#overhangs.scores(language, this.#word.language, 1)
    const own = this.#word.phones
    for (let column = 0; column < size - 1; column++) {
      before[column] = Math.max(matching.foreignOverhang, initial[shapes[column]!]!)
      after[column] = Math.max(matching.foreignOverhang, final[shapes[(column + 2) * size - 1]!]!)
      for (let at = 0; at < own.length; at++)
        pairs[at * size + column] = this.#scores.between(own[at]!, phones[column]!) - matching.chance
    }
  }

  /** The `table` gets the best score of the word from `start` up to each sound, against the cognate up to each. */
  #fill(start: number): void {
    const { size, gaps } = this.#word
    const { size: width, gaps: otherGaps } = this.#other
    for (let at = start; at < size - 1; at++) {
      let block = impossible
      for (let column = 0; column < width - 1; column++) {
        const cell = at * width + column
        let best = this.#paired(start, at, column)
        if (best + after[column]! > block) block = best + after[column]!
        if (at > start && table[cell - width]! + gaps[at]! > best) best = table[cell - width]! + gaps[at]!
        if (column > 0 && table[cell - 1]! + otherGaps[column]! > best)
          best = table[cell - 1]! + otherGaps[column]!
        table[cell] = best
      }
      ended[start * size + at + 1] = block
      if (block <= this.score) continue
      this.score = block
      this.start = start
      this.end = at + 1
    }
  }

  #paired(start: number, at: number, column: number): number {
    const cell = at * this.#other.size + column
    if (at === start) return before[column]! + pairs[cell]!
    return column > 0 ? table[cell - this.#other.size - 1]! + pairs[cell]! : impossible
  }

  #addOverhangs(): void {
    const { language, size, shapes } = this.#word
    const initial = this.#overhangs.scores(language, this.#other.language, 0)
    const final = this.#overhangs.scores(language, this.#other.language, 1)
    for (let start = 0; start < size - 1; start++)
      for (let end = size - 1; end > start; end--)
        for (let last = start + 1; last < end; last++) {
          const score = ended[start * size + last]! + final[shapes[last * size + end]!]!
          if (score > ended[start * size + end]!) ended[start * size + end] = score
        }
    for (let start = 0; start < size - 1; start++)
      for (let end = start + 1; end < size; end++) {
        let best = impossible
        for (let first = start; first < end; first++) {
          const score = ended[first * size + end]! + initial[shapes[start * size + first]!]!
          if (score > best) best = score
        }
        this.roots[start * size + end] = best
      }
  }

  /** The sounds of the best block that have a counterpart, each with that. */
  counterparts(): [Phone, Phone][] {
    this.#prepare()
    this.#fill(this.start)
    const { phones, gaps } = this.#word
    const { size: width, phones: others } = this.#other
    let at = this.end - 1
    let column = others.findIndex(
      (_, last) => this.#paired(this.start, at, last) + after[last]! === this.score,
    )
    const found: [Phone, Phone][] = [[phones[at--]!, others[column--]!]]
    while (at >= this.start && column >= 0) {
      const cell = at * width + column
      if (table[cell] === this.#paired(this.start, at, column)) found.push([phones[at--]!, others[column--]!])
      else if (at > this.start && table[cell] === table[cell - width]! + gaps[at]!) at--
      else column--
    }
    return found
  }
}
