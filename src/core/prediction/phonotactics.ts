import { type Labels, nothing, shapes } from './labels.ts'
import { logScaled, NGrams } from './ngrams.ts'

/** A word is filled in once from its start, and once from its end. */
export const directions = ['forward', 'backward'] as const
export type Direction = (typeof directions)[number]

export function along<Item>(direction: Direction, items: readonly Item[]): readonly Item[] {
  return direction === 'forward' ? items : items.toReversed()
}

/** A shape is foreign to a language that has had so many occasions for it, and has taken none. */
const occasions = 30

export const phonotacticFeatures = 7

/** What may follow what in one language. All words are given in the direction in which they are filled in. */
export class Phonotactics {
  readonly #labels: Labels
  readonly #shapes = new NGrams(4)
  /** For harmony. */
  readonly #vowels = new NGrams(3)
  readonly #tiers: { ngrams: NGrams; symbolOf: (label: number) => number }[]

  constructor(labels: Labels) {
    this.#labels = labels
    this.#tiers = [
      { ngrams: new NGrams(5), symbolOf: (label) => label },
      { ngrams: new NGrams(3), symbolOf: (label) => labels.soundClass[label]! },
      { ngrams: this.#shapes, symbolOf: (label) => labels.shape[label]! },
    ]
  }

  /** Counts a word, or with -1 takes it out again. */
  count(word: readonly number[], times: 1 | -1): void {
    for (const { ngrams, symbolOf } of this.#tiers) ngrams.count(word.map(symbolOf), times)
    this.#vowels.count(word.filter(this.#isVowel), times)
  }

  allows(word: readonly number[]): boolean {
    return !this.#shapes.rulesOut(
      word.map((label) => this.#labels.shape[label]!),
      occasions,
    )
  }

  /** For each continuation of a word: how well it follows, and how well the `follower` would then. */
  features(
    start: readonly number[],
    continuations: readonly (readonly number[])[],
    follower: number,
  ): number[][] {
    const vowels = start.filter(this.#isVowel)
    const features = continuations.map(([first = nothing]) => [
      this.#isVowel(first) ? logScaled(this.#vowels.chance(vowels, first)) : 0,
    ])
    for (const { ngrams, symbolOf } of this.#tiers) {
      const word = start.map(symbolOf)
      continuations.forEach((continuation, at) => {
        let chance = 1
        for (const label of continuation) {
          chance *= ngrams.chance(word, symbolOf(label))
          word.push(symbolOf(label))
        }
        features[at]!.push(logScaled(chance), logScaled(ngrams.chance(word, symbolOf(follower))))
        for (let left = continuation.length; left > 0; left--) word.pop()
      })
    }
    return features
  }

  readonly #isVowel = (label: number): boolean => this.#labels.shape[label] === shapes.vowel
}
