import {
  firstOf,
  isEdge,
  loss,
  secondOf,
  type OpenAlphabet,
  type Outcome,
  type Spelling,
} from './alphabet.ts'

/** Before anything is counted, how often a segment is lost, becomes two, and a word's edge gains something. */
const lossRate = 0.08
const splitRate = 0.06
const affixRate = 0.1

/** The log-odds of a sound's staying, against its becoming one that is wholly unlike it. */
const likenessWeight = 5.5

/** A segment weighs the square root of its count. One that never occurred weighs this, and ten such are expected. */
const novelWeight = 0.3

/** The segments of a language, and what a proto-segment would yield in it to judge by sound alone. */
export class Inventory {
  /** The segments that occur, in the order in which they were met. */
  readonly segments: readonly number[]
  readonly words: readonly Spelling[]
  private readonly alphabet: OpenAlphabet
  private readonly shares: number[] = []
  private readonly novelShare: number
  private readonly kept: { total: number; chances: number[] }[] = []

  constructor(words: readonly Spelling[], alphabet: OpenAlphabet) {
    const counts = new Map<number, number>()
    for (const word of words) for (const segment of word) counts.set(segment, (counts.get(segment) ?? 0) + 1)
    const total = counts.values().reduce((sum, count) => sum + Math.sqrt(count), 10 * novelWeight)
    for (const [segment, count] of counts) this.shares[segment] = Math.sqrt(count) / total
    this.novelShare = novelWeight / total
    this.segments = [...counts.keys()]
    this.words = words
    this.alphabet = alphabet
  }

  /** How common a segment is, flattened; one that never occurred still has a share. */
  share(segment: number): number {
    return this.shares[segment] ?? this.novelShare
  }

  /** The probability of an outcome before anything is counted: a sound mostly stays, or becomes a similar one. */
  expected(source: number, outcome: Outcome): number {
    if (outcome === loss) return isEdge(source) ? 1 - affixRate : lossRate
    const first = firstOf(outcome)
    const second = secondOf(outcome)
    if (isEdge(source)) return (affixRate / 2) * this.share(first) * (second ? this.share(second) : 1)
    if (!second) return (1 - lossRate - splitRate) * this.becomes(source, first)
    return (
      (splitRate / 2) *
      (this.becomes(source, first) * this.share(second) + this.share(first) * this.becomes(source, second))
    )
  }

  private becomes(source: number, segment: number): number {
    const { total, chances } = (this.kept[source] ??= {
      total: this.segments.reduce(
        (sum, other) => sum + this.attraction(source, other),
        source in this.shares ? 0 : this.attraction(source, source),
      ),
      chances: [],
    })
    return (chances[segment] ??= this.attraction(source, segment) / total)
  }

  private attraction(source: number, segment: number): number {
    return this.share(segment) * Math.exp(likenessWeight * this.alphabet.similarity(source, segment))
  }
}
