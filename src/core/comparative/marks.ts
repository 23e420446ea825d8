// Length, nasality and phonation, which are restored once the sounds stand.
import { sigmoid } from '../math/logistic.ts'
import type { Constants } from './constants.ts'
import type { Grid } from './family.ts'
import { long, marks, type Sound } from './sounds.ts'

/** The share of the witnesses of a column that have each mark. Length that may make up for a lost sound is no evidence. */
export function sharesOf(grid: Grid, weights: readonly number[], column: number): number[] {
  const { rows, width, phones, marked } = grid
  const shares = marks.map(() => 0)
  if (column < 0 || column >= width) return shares
  const cells = weights.map((_, row) => column * rows + row).filter((cell) => phones[cell]!.sound)
  const total = cells.reduce((sum, cell) => sum + weights[cell % rows]!, 0)
  for (const cell of cells) {
    if (marked[cell] === 0) continue
    const hasLost = [1, 2].some((step) => phones[cell + step * rows]?.sound === null)
    marks.forEach((_, bit) => {
      if (marked[cell]! & (1 << bit))
        shares[bit]! += (weights[cell % rows]! / total) * (1 << bit === long && hasLost ? 0.5 : 1)
    })
  }
  return shares
}

/** The shares fall into so many bands above nought. */
const bands = 4
/** How many observations the expectation of a band is worth. */
const worth = 2

/** How often a proto-sound has a mark, by the share of its reflexes that have it. */
export class Marks {
  readonly #given: Constants
  readonly #seen = new Map<number, { marked: number; all: number }>()

  constructor(given: Constants) {
    this.#given = given
  }

  observe({ kind }: Sound, shares: readonly number[], marked: number): void {
    shares.forEach((share, bit) => {
      const seen = this.#seen.get(keyOf(kind, bit, share)) ?? { marked: 0, all: 0 }
      this.#seen.set(keyOf(kind, bit, share), {
        marked: seen.marked + ((marked >> bit) & 1),
        all: seen.all + 1,
      })
    })
  }

  /** The chance of each mark. */
  chances({ kind }: Sound, shares: readonly number[]): number[] {
    return shares.map((share, bit) => {
      const odds = 1 << bit === long ? this.#given.length : this.#given.mark
      const expected = sigmoid(Math.log(odds) - 7 * (1 - share))
      const { marked = 0, all = 0 } = this.#seen.get(keyOf(kind, bit, share)) ?? {}
      return (marked + worth * expected) / (all + worth)
    })
  }
}

function keyOf(kind: number, bit: number, share: number): number {
  return (kind * marks.length + bit) * (bands + 1) + Math.min(bands, Math.ceil(share * bands))
}

/** The chance of just these marks. */
export function chanceOfMarks(chances: readonly number[], marked: number): number {
  return chances.reduce((all, chance, bit) => all * ((marked >> bit) & 1 ? chance : 1 - chance), 1)
}
