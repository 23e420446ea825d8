import { spans, wordEnd, wordStart } from './alphabet.ts'
import type { ReflexScorer } from './reflex-scorer.ts'

/** A reflex, and how much its log-likelihood counts. */
export interface Vote {
  scorer: ReflexScorer
  weight: number
}

/**
 * The forward vectors of a beam's prefixes, whatever the environments, and what the rest of a protoform would make
 * of them. A row of either table has the vectors of all reflexes end to end, which the search reads fastest.
 */
export class Forwards {
  private readonly votes: readonly Vote[]
  private readonly segmentCount: number
  private readonly weights: Float64Array
  /** Where each reflex's vector begins in a row, and last the size of a row. */
  private readonly starts: Int32Array
  private readonly size: number
  /** A row for each segment, then for the best of them, for the word's end, and for a rest that is certain. */
  private readonly onward: Float64Array
  /** Each reflex's part in the last `ceiling`. */
  private readonly parts: Float64Array
  private rows: Float64Array
  private spare: Float64Array

  /** It begins with the empty prefix. The rest of a reflex pays `penalty` for each segment that it stems from. */
  constructor(votes: readonly Vote[], segments: readonly number[], penalty: number, width: number) {
    this.votes = votes
    this.segmentCount = segments.length
    this.weights = Float64Array.from(votes, ({ weight }) => weight)
    this.parts = new Float64Array(votes.length)
    const starts = (this.starts = new Int32Array(votes.length + 1))
    votes.forEach(({ scorer }, vote) => (starts[vote + 1] = starts[vote]! + scorer.reflex.length + 1))
    const size = (this.size = starts[votes.length]!)
    this.rows = new Float64Array(width * size)
    this.spare = new Float64Array(width * size)
    const onward = (this.onward = new Float64Array((segments.length + 3) * size))
    const best = segments.length * size
    votes.forEach(({ scorer }, vote) => {
      const rest = restOf(scorer, segments, penalty)
      segments.forEach((segment, index) =>
        goOn(scorer.chances(segment), rest, onward, index * size + starts[vote]!),
      )
      goOn(scorer.chances(wordEnd), scorer.margins.after, onward, best + size + starts[vote]!)
      this.rows.set(scorer.margins.before, starts[vote])
    })
    for (let row = 0; row < best; row += size)
      for (let at = 0; at < size; at++) onward[best + at] = Math.max(onward[best + at]!, onward[row + at]!)
    onward.fill(1, best + 2 * size)
    this.advance([{ parent: 0, segment: wordStart }])
  }

  /** Replaces the prefixes by these extensions of them. */
  advance(extensions: readonly { parent: number; segment: number }[]): void {
    const { votes, starts, size, rows, spare } = this
    extensions.forEach(({ parent, segment }, row) => {
      for (let vote = 0; vote < votes.length; vote++) {
        const chances = votes[vote]!.scorer.chances(segment)
        const from = parent * size + starts[vote]!
        const to = row * size + starts[vote]!
        for (let end = starts[vote + 1]! - starts[vote]! - 1; end >= 0; end--) {
          let sum = 0
          for (let start = Math.max(0, end + 1 - spans); start <= end; start++)
            sum += rows[from + start]! * chances[start * spans + end - start]!
          spare[to + end] = sum
        }
      }
    })
    this.rows = spare
    this.spare = rows
  }

  /** The reflexes' score if the protoform ends with this prefix. */
  closing(prefix: number): number {
    return this.total(prefix, this.segmentCount + 1)
  }

  /** No protoform that begins so can score more, since the rest of each reflex has a probability of 1 at most. */
  most(prefix: number): number {
    return this.total(prefix, this.segmentCount + 2)
  }

  /** What no next segment can score more than. */
  ceiling(prefix: number): number {
    return this.total(prefix, this.segmentCount, this.parts)
  }

  /**
   * What the segment at an `index` takes off a `score` that has the `ceiling` just worked out. Most are given up
   * after a reflex or two, once they are down to the `bar`.
   */
  lower(score: number, prefix: number, index: number, bar: number): number {
    const { weights, parts } = this
    for (let vote = 0; vote < weights.length && score > bar; vote++)
      score += weights[vote]! * (this.logChance(prefix, index, vote) - parts[vote]!)
    return score
  }

  private total(prefix: number, row: number, parts?: Float64Array): number {
    const { weights } = this
    let total = 0
    for (let vote = 0; vote < weights.length; vote++) {
      const part = this.logChance(prefix, row, vote)
      if (parts) parts[vote] = part
      total += weights[vote]! * part
    }
    return total
  }

  private logChance(prefix: number, row: number, vote: number): number {
    const { rows, onward, size, starts } = this
    const end = starts[vote + 1]!
    let chance = 0
    for (let at = starts[vote]!; at < end; at++)
      chance += rows[prefix * size + at]! * onward[row * size + at]!
    return logOf(chance)
  }
}

/**
 * For each place in the reflex, the probability of its rest. That is taken to stem from the segments that suit it
 * best, so that prefixes which account for more or less of the reflex can be compared.
 */
function restOf(scorer: ReflexScorer, segments: readonly number[], penalty: number): number[] {
  const { after } = scorer.margins
  const best = new Float64Array(after.length * spans)
  for (const segment of segments) {
    const chances = scorer.chances(segment)
    for (let stretch = 0; stretch < best.length; stretch++)
      if (chances[stretch]! > best[stretch]!) best[stretch] = chances[stretch]!
  }
  const rest = after.with(-1, 1)
  for (let start = rest.length - 2; start >= 0; start--) {
    let most = 0
    for (let length = 1; length < spans && start + length < rest.length; length++)
      most = Math.max(most, best[start * spans + length]! * rest[start + length]!)
    rest[start] = Math.max(most * penalty, after[start]!)
  }
  return rest
}

/** Writes, for each place in the reflex, the probability of going on from there with a segment and then the `rest`. */
function goOn(chances: readonly number[], rest: readonly number[], table: Float64Array, at: number): void {
  for (let start = 0; start < rest.length; start++) {
    let sum = 0
    for (let length = 0; length < spans && start + length < rest.length; length++)
      sum += chances[start * spans + length]! * rest[start + length]!
    table[at + start] = sum
  }
}

export function logOf(chance: number): number {
  return Math.log(chance > 0 ? chance : Number.MIN_VALUE)
}
