// Length, nasality and phonation, which are restored once the sounds stand.
import { sigmoid } from '../math/logistic.ts'
import type { Constants } from './constants.ts'
import type { Grid } from './family.ts'
import { consonant, long, marks, type Sound, vowel } from './sounds.ts'

/** The share of the witnesses of a column that have each mark. */
export function sharesOf(grid: Grid, weights: readonly number[], column: number): number[] {
  const { rows, width, phones, marked } = grid
  const shares = marks.map(() => 0)
  if (column < 0 || column >= width) return shares
  let total = 0
  for (let row = 0, cell = column * rows; row < rows; row++, cell++) {
    if (phones[cell]!.sound) total += weights[row]!
    const bits = marked[cell]! & long && mayCompensate(grid, cell) ? marked[cell]! ^ long : marked[cell]!
    for (let bit = 0; bits >> bit; bit++) if (bits & (1 << bit)) shares[bit]! += weights[row]!
  }
  return shares.map((share) => share && share / total)
}

/** Length is no evidence where it may make up for a lost vowel: the very next one, or that after a last consonant. */
function mayCompensate({ rows, phones, kinds }: Grid, cell: number): boolean {
  const rest: Sound[] = []
  for (let at = cell + rows; at < phones.length; at += rows)
    if (phones[at]!.sound) rest.push(phones[at]!.sound!)
  if (rest.length === 1 && rest[0]!.kind === consonant) return true
  return kinds[Math.floor(cell / rows) + 1] === 1 << vowel && !phones[cell + rows]!.sound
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
      const expected = sigmoid(
        Math.log(1 << bit === long ? this.#given.length : this.#given.mark) - 7 * (1 - share),
      )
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
