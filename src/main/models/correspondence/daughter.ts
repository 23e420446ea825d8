import {
  firstOf,
  isEdge,
  loss,
  secondOf,
  type OpenAlphabet,
  type Outcome,
  type Spelling,
} from './alphabet.ts'
import type { Environment } from './environments.ts'
import type { Inventory } from './inventory.ts'
import { Tally } from './tally.ts'

/** The most that either analogy weighs, beside 1 for the likeness of sounds. */
const analogyWeight = 0.5

/** Segments less alike than this say nothing about each other. */
const minSimilarity = 0.7

/** Outcomes of other segments or languages, each with a weight. */
export class Analogy {
  readonly weights = new Map<Outcome, number>()
  total = 0

  add(tally: Tally, weight: number): void {
    tally.outcomes.forEach((outcome, place) => {
      const share = (weight * tally.counts[place]!) / (tally.total + 1)
      this.weights.set(outcome, (this.weights.get(outcome) ?? 0) + share)
      this.total += share
    })
  }
}

/**
 * What one proto-segment yields in one language. Where its own counts are thin, it goes by the same segment in the
 * other languages, by similar segments in this one, and by the likeness of sounds.
 */
export class Correspondence {
  readonly tally: Tally
  private readonly source: number
  private readonly inventory: Inventory
  private readonly elsewhere: Analogy
  private readonly similar: Analogy
  private readonly elsewhereWeight: number
  private readonly similarWeight: number
  private readonly allWeights: number

  /** `everywhere` holds the segment's outcomes in all languages, this one or its duplicate among them. */
  constructor(source: number, tally: Tally, inventory: Inventory, everywhere: Analogy, similar: Analogy) {
    this.source = source
    this.tally = tally
    this.inventory = inventory
    this.elsewhere = everywhere
    this.similar = similar
    const elsewhereTotal = Math.max(0, everywhere.total - tally.total / (tally.total + 1))
    this.elsewhereWeight = analogyWeight / (elsewhereTotal + 1)
    this.similarWeight = analogyWeight / (similar.total + 0.5)
    this.allWeights = 1 + this.elsewhereWeight * elsewhereTotal + this.similarWeight * similar.total
  }

  /** The probability of an outcome without this language's counts for the segment. `place` is its place in them. */
  fallback(outcome: Outcome, place: number): number {
    const own = place < 0 ? 0 : this.tally.counts[place]! / (this.tally.total + 1)
    const elsewhere = Math.max(0, (this.elsewhere.weights.get(outcome) ?? 0) - own)
    const similar = this.similar.weights.get(outcome) ?? 0
    const expected = this.inventory.expected(this.source, outcome)
    return (expected + this.elsewhereWeight * elsewhere + this.similarWeight * similar) / this.allWeights
  }

  /** The probability of an outcome, whatever the environment. */
  overall(outcome: Outcome, place: number): number {
    return this.tally.overall(place, this.fallback(outcome, place))
  }

  /** All that it may yield in an environment, likeliest first. */
  options(environment: Environment): { segments: Spelling; chance: number }[] {
    const { overallShare, extra } = this.tally.adjust(environment)
    const unchanged = isEdge(this.source) ? loss : this.source
    return [...new Set([unchanged, ...this.elsewhere.weights.keys(), ...this.similar.weights.keys()])]
      .map((outcome) => {
        const place = this.tally.placeOf(outcome)
        return {
          segments: [firstOf(outcome), secondOf(outcome)].filter((segment) => segment !== loss),
          chance: overallShare * this.overall(outcome, place) + (place < 0 ? 0 : extra[place]!),
        }
      })
      .sort((first, second) => second.chance - first.chance)
  }
}

/** One language's correspondences with the proto-language. */
export class Daughter {
  readonly inventory: Inventory
  private readonly tallies: ReadonlyMap<number, Tally>
  private readonly everywhere: ReadonlyMap<number, Analogy>
  private readonly alphabet: OpenAlphabet
  private readonly correspondences: Correspondence[] = []

  /** Both maps are by proto-segment. */
  constructor(
    inventory: Inventory,
    tallies: ReadonlyMap<number, Tally>,
    everywhere: ReadonlyMap<number, Analogy>,
    alphabet: OpenAlphabet,
  ) {
    this.inventory = inventory
    this.tallies = tallies
    this.everywhere = everywhere
    this.alphabet = alphabet
  }

  /** Any segment has one, even if no protoform has shown it. */
  of(source: number): Correspondence {
    return (this.correspondences[source] ??= new Correspondence(
      source,
      this.tallies.get(source) ?? new Tally([]),
      this.inventory,
      this.everywhere.get(source) ?? new Analogy(),
      this.similarTo(source),
    ))
  }

  private similarTo(source: number): Analogy {
    const analogy = new Analogy()
    for (const [other, tally] of this.tallies) {
      const similarity = other === source ? 0 : this.alphabet.similarity(source, other)
      if (similarity >= minSimilarity) analogy.add(tally, similarity ** 4)
    }
    return analogy
  }
}
