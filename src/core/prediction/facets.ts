// Correspondences between parts of sounds, such as length or nasality, which carry over to sounds with no precedent.
import type { Labels } from './labels.ts'
import type { Testimony } from './slots.ts'

/** What is counted of the language's sound, and what of the witness's sound and of the one after it. */
const facets = [
  ['letters', 'letters', null],
  ['letters', 'letters', 'shape'],
  ['marks', 'marks', null],
  ['marks', 'marks', 'soundClass'],
  ['soundClass', 'soundClass', 'soundClass'],
] as const

export const facetCount = facets.length

/** Numbers of sounds' parts stay below this. */
const base = 2 ** 12

interface Tally {
  total: number
  counts: Map<number, number>
}

export class Facets {
  readonly #labels: Labels
  readonly #tallies = facets.map(() => new Map<number, Tally>())

  constructor(labels: Labels) {
    this.#labels = labels
  }

  /** Counts a label that has faced a witness in a column, or with -1 takes it out again. */
  count(witness: Testimony, slot: number, label: number, times: 1 | -1): void {
    this.#tallies.forEach((tallies, facet) => {
      const key = this.#keyOf(facet, witness, slot)
      const tally = tallies.get(key) ?? tallies.set(key, { total: 0, counts: new Map() }).get(key)!
      const value = this.#labels[facets[facet]![0]][label]!
      tally.total += times
      tally.counts.set(value, (tally.counts.get(value) ?? 0) + times)
    })
  }

  /** By facet, the chance of what each option has. */
  chances(witness: Testimony, slot: number, options: readonly number[]): number[][] {
    return this.#tallies.map((tallies, facet) => {
      const tally = tallies.get(this.#keyOf(facet, witness, slot))
      const values = this.#labels[facets[facet]![0]]
      return options.map((label) => {
        const prior = values[label] === values[witness.own[slot]!] ? 1 : 0.1
        return ((tally?.counts.get(values[label]!) ?? 0) + prior) / ((tally?.total ?? 0) + 2)
      })
    })
  }

  #keyOf(facet: number, { language, own, after }: Testimony, slot: number): number {
    const [, ofOwn, ofNext] = facets[facet]!
    const next = ofNext ? this.#labels[ofNext][after[slot]!]! : 0
    return (language * base + this.#labels[ofOwn][own[slot]!]!) * base + next
  }
}
