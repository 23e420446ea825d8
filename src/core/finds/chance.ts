import { mean } from '../math/numbers.ts'
import { Random } from '../math/random.ts'
import type { Template } from './template.ts'
import type { Vocabulary } from './vocabulary.ts'

/** A find is likely, or possible, if chance would give so good a one no more often than this. */
export const levels = { likely: 0.01, possible: 0.2 } as const

export type Verdict = keyof typeof levels | 'weak'

export function verdictOn(chance: number): Verdict {
  return chance <= levels.likely ? 'likely' : chance <= levels.possible ? 'possible' : 'weak'
}

/** The chance of at least one look-alike, if so many are expected. */
export const atLeastOne = (expected: number): number => -Math.expm1(-expected)

/** How many sets, and how many invented words against each, show what chance can do. */
export const sampledSets = 200
const inventedWords = 2000
const wordsPerSet = 250
/** Beyond so many of the best scores, the tail is taken to be exponential. */
const tail = 60

/** How well words that are no reflexes score, measured on invented words of the language. */
export class Coincidences {
  /** In rising order. */
  readonly #scores: Float64Array
  readonly #threshold: number
  readonly #scale: number

  /** There must be a template. */
  constructor(vocabulary: Vocabulary, templates: readonly Template[]) {
    const random = new Random(1)
    const words = Array.from({ length: inventedWords }, () => vocabulary.invent(random))
    this.#scores = new Float64Array(sampledSets * wordsPerSet)
      .map((_, at) => templates[at % templates.length]!.score(words[random.int(inventedWords)]!))
      .sort()
    this.#threshold = this.#scores.at(-tail)!
    // A few short words may tie at the top, which says nothing of longer ones. A true ratio of likelihoods has the scale 1.
    this.#scale = Math.max(1, mean([...this.#scores.slice(-tail)]) - this.#threshold)
  }

  /**
   * The share of unrelated pairs of a word and a set that score so much or more. A set that expects just one word meets
   * it as often as that word's own odds say, however rare its score is among all sets.
   */
  share(score: number): number {
    return Math.max(this.#measured(score), Math.exp(-Math.max(score, this.#threshold)))
  }

  #measured(score: number): number {
    const { length } = this.#scores
    if (score > this.#threshold) return (tail / length) * Math.exp((this.#threshold - score) / this.#scale)
    let [low, high] = [0, length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.#scores[middle]! < score) low = middle + 1
      else high = middle
    }
    return 1 - low / length
  }

  /** Any lower score is reached by more than this share of them. */
  scoreFor(share: number): number {
    const { length } = this.#scores
    const rank = share * length
    return rank < tail
      ? this.#threshold + this.#scale * Math.log(tail / rank)
      : this.#scores[Math.max(0, Math.floor(length - rank))]!
  }
}
