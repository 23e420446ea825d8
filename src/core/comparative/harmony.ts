// What the reflexes of one vowel tell of the next, which may have coloured them before it was lost.
import { cached } from '../cache.ts'
import type { Grid, Phone } from './family.ts'
import { vowel } from './sounds.ts'

/** How many observations it takes to trust a reflex half. */
const worth = 10

/** For each column, and for one after the last, the cells of the last vowel before it that most reflexes have. */
export const earlierVowels = cached(({ rows, width, phones }: Grid): number[][] => {
  const found: number[][] = [[]]
  for (let column = 0; column < width; column++) {
    const cells = Array.from({ length: rows }, (_, row) => column * rows + row)
    const vowels = cells.filter((cell) => phones[cell]!.sound?.kind === vowel)
    found.push(2 * vowels.length > rows ? vowels : found.at(-1)!)
  }
  return found
})

/** Vowels go by their numbers among the vowels. */
export class Harmony {
  readonly #counts: Float64Array[] = []
  readonly #logs: Float64Array[] = []
  readonly #all: Float64Array

  constructor(vowels: number) {
    this.#all = new Float64Array(vowels).fill(1)
  }

  /** All observing must precede asking. */
  observe(earlier: Phone, next: number, weight: number): void {
    ;(this.#counts[earlier.id] ??= new Float64Array(this.#all.length))[next]! += weight
    this.#all[next]! += weight
  }

  /** For each proto-vowel, the log of how much likelier it is after this reflex than anywhere. */
  logRatios({ id }: Phone): Float64Array {
    if (this.#logs[id]) return this.#logs[id]
    const totalOf = (counts?: Float64Array): number => counts?.reduce((sum, count) => sum + count, 0) ?? 0
    const [seen, all] = [totalOf(this.#counts[id]), totalOf(this.#all)]
    return (this.#logs[id] = this.#all.map((count, next) =>
      Math.log((((this.#counts[id]?.[next] ?? 0) * all) / count + worth) / (seen + worth)),
    ))
  }
}
