import { outcomeAt, spans, type Outcome, type Spelling } from './alphabet.ts'
import type { Inventory } from './inventory.ts'
import { withRates, type MarginRates, type Margins } from './margins.ts'

const rounds = 3

/** The likeness of sounds counts as this many observations of each proto-segment. */
const likenessStrength = 2

/** Taken off each count, so that a change which only one word shows cannot confirm itself. */
const discount = 0.5

/** A protoform, with its edges, and one of its reflexes. */
export interface WordPair {
  source: Spelling
  reflex: Spelling
  margins: Margins
}

/** Before anything is counted, this share of words has something beside the root, as if in so many words. */
const marginPrior = { rate: 0.05, strength: 10 }

/** For each proto-segment and each stretch of the reflex, the number of that change; -1 past the word's end. */
interface Lattice {
  rows: number
  columns: number
  changes: Int32Array
}

/**
 * What each proto-segment yields in each of a language's reflexes. Expectation maximisation over all monotone
 * alignments (Ristad & Yianilos 1998; Jiampojamarn et al. 2007), starting from the likeness of sounds.
 * How often words have margins is learned with them. A reflex too unlikely to be aligned gets null.
 */
export function alignPairs(
  pairs: readonly WordPair[],
  inventory: Inventory,
): { aligned: (Outcome[] | null)[]; rates: MarginRates } {
  const numbers: Map<Outcome, number>[] = []
  const sources: number[] = []
  const expected: number[] = []
  const lattices = pairs.map(({ source, reflex }): Lattice => {
    const columns = reflex.length + 1
    const changes = new Int32Array(source.length * columns * spans).fill(-1)
    source.forEach((segment, row) => {
      const known = (numbers[segment] ??= new Map())
      for (let start = 0; start < columns; start++) {
        for (let length = 0; length < spans && start + length < columns; length++) {
          const outcome = outcomeAt(reflex, start, length)
          let change = known.get(outcome)
          if (change === undefined) {
            known.set(outcome, (change = sources.push(segment) - 1))
            expected.push(inventory.expected(segment, outcome))
          }
          changes[(row * columns + start) * spans + length] = change
        }
      }
    })
    return { rows: source.length, columns, changes }
  })

  const cells = lattices.reduce((most, { rows, columns }) => Math.max(most, (rows + 1) * columns), 0)
  const [forward, backward] = [new Float64Array(cells), new Float64Array(cells)]
  const chances = Float64Array.from(expected)
  let rates: MarginRates = [marginPrior.rate, marginPrior.rate]
  for (let round = 0; round < rounds; round++) {
    const counts = new Float64Array(chances.length)
    const seen: [number, number] = [0, 0]
    lattices.forEach((lattice, index) =>
      addExpectedCounts(
        lattice,
        withRates(pairs[index]!.margins, rates),
        chances,
        counts,
        seen,
        forward,
        backward,
      ),
    )
    const rateOf = (count: number): number =>
      (count + marginPrior.rate * marginPrior.strength) / (pairs.length + marginPrior.strength)
    rates = [rateOf(seen[0]), rateOf(seen[1])]
    const totals = new Float64Array(numbers.length).fill(likenessStrength)
    counts.forEach((count, change) => (totals[sources[change]!]! += count))
    counts.forEach((count, change) => {
      chances[change] =
        (Math.max(0, count - discount) + likenessStrength * expected[change]!) / totals[sources[change]!]!
    })
  }
  const aligned = lattices.map((lattice, index) => {
    const { reflex, margins } = pairs[index]!
    return likeliestPath(lattice, withRates(margins, rates), reflex, chances, forward)
  })
  return { aligned, rates }
}

/** The forward-backward algorithm. */
function addExpectedCounts(
  { rows, columns, changes }: Lattice,
  { before, after }: Margins,
  chances: Float64Array,
  counts: Float64Array,
  seenMargins: [before: number, after: number],
  forward: Float64Array,
  backward: Float64Array,
): void {
  const last = (rows + 1) * columns - 1
  forward.fill(0, 0, last + 1).set(before)
  for (let cell = 0; cell < rows * columns; cell++) {
    const here = forward[cell]!
    if (here === 0) continue
    for (let length = 0; length < spans; length++) {
      const change = changes[cell * spans + length]!
      if (change >= 0) forward[cell + columns + length]! += here * chances[change]!
    }
  }
  const whole = after.reduce((sum, chance, cut) => sum + chance * forward[rows * columns + cut]!, 0)
  if (whole < 1e-300) return
  backward.fill(0, 0, last)
  after.forEach((chance, cut) => (backward[rows * columns + cut] = chance / whole))
  for (let cell = rows * columns - 1; cell >= 0; cell--) {
    const here = forward[cell]!
    if (here === 0) continue
    for (let length = 0; length < spans; length++) {
      const change = changes[cell * spans + length]!
      if (change < 0) break
      const onward = chances[change]! * backward[cell + columns + length]!
      backward[cell]! += onward
      counts[change]! += here * onward
    }
  }
  seenMargins[0] += 1 - forward[0]! * backward[0]!
  seenMargins[1] += 1 - forward[last]! * backward[last]!
}

/** The Viterbi algorithm. */
function likeliestPath(
  { rows, columns, changes }: Lattice,
  { before, after }: Margins,
  reflex: Spelling,
  chances: Float64Array,
  best: Float64Array,
): Outcome[] | null {
  const last = (rows + 1) * columns - 1
  const lengths = new Uint8Array(last + 1)
  best.fill(0, 0, last + 1).set(before)
  for (let cell = 0; cell < rows * columns; cell++) {
    for (let length = 0; length < spans; length++) {
      const change = changes[cell * spans + length]!
      if (change < 0) break
      const chance = best[cell]! * chances[change]!
      if (chance <= best[cell + columns + length]!) continue
      best[cell + columns + length] = chance
      lengths[cell + columns + length] = length
    }
  }
  const endings = after.map((chance, cut) => chance * best[rows * columns + cut]!)
  const likeliest = Math.max(...endings)
  if (likeliest === 0) return null
  const outcomes: Outcome[] = []
  for (
    let cell = rows * columns + endings.indexOf(likeliest);
    cell >= columns;
    cell -= columns + lengths[cell]!
  ) {
    outcomes.push(outcomeAt(reflex, (cell % columns) - lengths[cell]!, lengths[cell]!))
  }
  return outcomes.reverse()
}
