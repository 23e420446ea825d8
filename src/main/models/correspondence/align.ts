import { outcomeAt, spans, type Outcome, type Spelling } from './alphabet.ts'
import type { Inventory } from './inventory.ts'

const rounds = 4

/** The likeness of sounds counts as this many observations of each proto-segment. */
const likenessStrength = 2

/** Taken off each count, so that a change which only one word shows cannot confirm itself. */
const discount = 0.5

/** A protoform, with its edges, and one of its reflexes. */
export interface WordPair {
  source: Spelling
  reflex: Spelling
}

/** For each proto-segment and each stretch of the reflex, the number of that change; -1 past the word's end. */
interface Lattice {
  rows: number
  columns: number
  changes: Int32Array
}

/**
 * What each proto-segment yields in each of a language's reflexes. Expectation maximisation over all monotone
 * alignments (Ristad & Yianilos 1998; Jiampojamarn et al. 2007), starting from the likeness of sounds.
 * A reflex too long to stem from its protoform gets null.
 */
export function alignPairs(pairs: readonly WordPair[], inventory: Inventory): (Outcome[] | null)[] {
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
  for (let round = 0; round < rounds; round++) {
    const counts = new Float64Array(chances.length)
    for (const lattice of lattices) addExpectedCounts(lattice, chances, counts, forward, backward)
    const totals = new Float64Array(numbers.length).fill(likenessStrength)
    counts.forEach((count, change) => (totals[sources[change]!]! += count))
    counts.forEach((count, change) => {
      chances[change] =
        (Math.max(0, count - discount) + likenessStrength * expected[change]!) / totals[sources[change]!]!
    })
  }
  return lattices.map((lattice, index) => likeliestPath(lattice, pairs[index]!.reflex, chances, forward))
}

/** The forward-backward algorithm. */
function addExpectedCounts(
  { rows, columns, changes }: Lattice,
  chances: Float64Array,
  counts: Float64Array,
  forward: Float64Array,
  backward: Float64Array,
): void {
  const last = (rows + 1) * columns - 1
  forward.fill(0, 0, last + 1)[0] = 1
  for (let cell = 0; cell < rows * columns; cell++) {
    const here = forward[cell]!
    if (here === 0) continue
    for (let length = 0; length < spans; length++) {
      const change = changes[cell * spans + length]!
      if (change >= 0) forward[cell + columns + length]! += here * chances[change]!
    }
  }
  if (forward[last]! < 1e-300) return
  backward.fill(0, 0, last)[last] = 1 / forward[last]!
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
}

/** The Viterbi algorithm. */
function likeliestPath(
  { rows, columns, changes }: Lattice,
  reflex: Spelling,
  chances: Float64Array,
  best: Float64Array,
): Outcome[] | null {
  const last = (rows + 1) * columns - 1
  const lengths = new Uint8Array(last + 1)
  best.fill(0, 0, last + 1)[0] = 1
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
  if (best[last] === 0) return null
  const outcomes: Outcome[] = []
  for (let cell = last; cell >= columns; cell -= columns + lengths[cell]!) {
    outcomes.push(outcomeAt(reflex, (cell % columns) - lengths[cell]!, lengths[cell]!))
  }
  return outcomes.reverse()
}
