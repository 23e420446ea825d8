import { firstOf, isEdge, loss, secondOf, type Alphabet, type Outcome, type Spelling } from './alphabet.ts'
import { T } from './tuning.ts'

/** The segments of a language, and what a proto-segment would yield in it to judge by sound alone. */
export class Inventory {
  /** The segments that occur, in the order in which they were met. */
  readonly segments: readonly number[]
  private readonly alphabet: Alphabet
  private readonly shares = new Map<number, number>()
  private readonly novelShare: number
  private readonly kept: { total: number; chances: Map<number, number> }[] = []

  constructor(words: readonly Spelling[], alphabet: Alphabet) {
    const counts = new Map<number, number>()
    for (const word of words) for (const segment of word) counts.set(segment, (counts.get(segment) ?? 0) + 1)
    const total = counts.values().reduce((sum, count) => sum + count ** T.fpow, 10 * T.novel)
    for (const [segment, count] of counts) this.shares.set(segment, count ** T.fpow / total)
    this.novelShare = T.novel / total
    this.segments = [...counts.keys()]
    this.alphabet = alphabet
  }

  /** How common a segment is, flattened; one that never occurred still has a share. */
  share(segment: number): number {
    return this.shares.get(segment) ?? this.novelShare
  }

  /** The probability of an outcome before anything is counted: a sound mostly stays, or becomes a similar one. */
  expected(source: number, outcome: Outcome): number {
    if (outcome === loss) return isEdge(source) ? 1 - T.edge : T.del
    const first = firstOf(outcome)
    const second = secondOf(outcome)
    if (isEdge(source)) return (T.edge / 2) * this.share(first) * (second ? this.share(second) : 1)
    if (!second) return (1 - T.del - T.ins) * this.becomes(source, first)
    return (
      (T.ins / 2) *
      (this.becomes(source, first) * this.share(second) + this.share(first) * this.becomes(source, second))
    )
  }

  private becomes(source: number, segment: number): number {
    const { total, chances } = (this.kept[source] ??= {
      total: this.segments.reduce(
        (sum, other) => sum + this.attraction(source, other),
        this.shares.has(source) ? 0 : this.attraction(source, source),
      ),
      chances: new Map(),
    })
    let chance = chances.get(segment)
    if (chance === undefined) chances.set(segment, (chance = this.attraction(source, segment) / total))
    return chance
  }

  private attraction(source: number, segment: number): number {
    return this.share(segment) * Math.exp(T.beta * this.alphabet.similarity(source, segment))
  }
}
