import { isEdge, loss, type OpenAlphabet, type Outcome } from './alphabet.ts'
import { mostChoices, type Choice } from './conditioning.ts'
import type { Inventory } from './inventory.ts'
import type { MarginRates } from './margins.ts'
import { traitCount } from './traits.ts'
import { Counts } from './counts.ts'

/** The most that either analogy weighs, beside 1 for the likeness of sounds. */
const analogyWeight = 0.5

/** Segments less alike than this say nothing about each other. */
const minSimilarity = 0.7

/** Environments make no difference among outcomes that are rarer than this. */
const leastChance = 0.005

/** Outcomes of other segments or languages, each with a weight. */
export class Analogy {
  readonly weights = new Map<Outcome, number>()
  total = 0

  add(counts: Counts, weight: number): void {
    counts.outcomes.forEach((outcome, place) => {
      const share = (weight * counts.byPlace[place]!) / (counts.total + 1)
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
  private readonly counts: Counts
  private readonly source: number
  private readonly inventory: Inventory
  private readonly elsewhere: Analogy
  private readonly similar: Analogy
  private readonly elsewhereWeight: number
  private readonly similarWeight: number
  private readonly allWeights: number
  private likeliest: Choice | undefined

  /** `everywhere` holds the segment's outcomes in all languages, this one or its duplicate among them. */
  constructor(source: number, counts: Counts, inventory: Inventory, everywhere: Analogy, similar: Analogy) {
    this.source = source
    this.counts = counts
    this.inventory = inventory
    this.elsewhere = everywhere
    this.similar = similar
    const elsewhereTotal = Math.max(0, everywhere.total - counts.total / (counts.total + 1))
    this.elsewhereWeight = analogyWeight / (elsewhereTotal + 1)
    this.similarWeight = analogyWeight / (similar.total + 0.5)
    this.allWeights = 1 + this.elsewhereWeight * elsewhereTotal + this.similarWeight * similar.total
  }

  /** The probability of an outcome without this language's counts for the segment. `place` is its place in them. */
  private fallback(outcome: Outcome, place: number): number {
    const own = place < 0 ? 0 : this.counts.byPlace[place]! / (this.counts.total + 1)
    const elsewhere = Math.max(0, (this.elsewhere.weights.get(outcome) ?? 0) - own)
    const similar = this.similar.weights.get(outcome) ?? 0
    const expected = this.inventory.expected(this.source, outcome)
    return (expected + this.elsewhereWeight * elsewhere + this.similarWeight * similar) / this.allWeights
  }

  /** The probability of an outcome, whatever the environment. */
  overall(outcome: Outcome): number {
    const place = this.counts.placeOf(outcome)
    return this.counts.overall(place, this.fallback(outcome, place))
  }

  /** Its likeliest outcomes, whatever the environment. */
  choice(alphabet: OpenAlphabet): Choice {
    if (this.likeliest) return this.likeliest
    const unchanged = isEdge(this.source) ? loss : this.source
    const all = new Set([
      unchanged,
      loss,
      ...this.counts.outcomes,
      ...this.elsewhere.weights.keys(),
      ...this.similar.weights.keys(),
    ])
    const options = [...all]
      .map((outcome) => ({ outcome, chance: this.overall(outcome) }))
      .sort((first, second) => second.chance - first.chance)
      .filter(({ chance }, rank) => rank === 0 || (rank < mostChoices && chance >= leastChance))
    const traits: number[] = []
    options.forEach(({ outcome }, place) => {
      const bits = alphabet.traitsOf(this.source, outcome)
      for (let each = 0; each < traitCount; each++) if (bits & (1 << each)) traits.push(place, each)
    })
    return (this.likeliest = {
      outcomes: options.map(({ outcome }) => outcome),
      chances: options.map(({ chance }) => chance),
      traits,
    })
  }
}

type Counted = Pick<Daughter, 'index' | 'isDuplicate' | 'marginRates' | 'inventory'> & {
  counted: ReadonlyMap<number, Counts>
}

/** One language's correspondences with the proto-language. */
export class Daughter {
  /** Its place among the languages that training met, or -1. */
  readonly index: number
  readonly isDuplicate: boolean
  readonly marginRates: MarginRates
  readonly inventory: Inventory
  private readonly counted: ReadonlyMap<number, Counts>
  private readonly everywhere: ReadonlyMap<number, Analogy>
  private readonly alphabet: OpenAlphabet
  private readonly origins = new Map<Outcome, number[]>()
  private readonly correspondences: Correspondence[] = []

  /** Both maps are by proto-segment. */
  constructor(
    { index, isDuplicate, marginRates, inventory, counted }: Counted,
    everywhere: ReadonlyMap<number, Analogy>,
    alphabet: OpenAlphabet,
  ) {
    this.index = index
    this.isDuplicate = isDuplicate
    this.marginRates = marginRates
    this.inventory = inventory
    this.counted = counted
    this.everywhere = everywhere
    this.alphabet = alphabet
  }

  /** Any segment has one, even if no protoform has shown it. */
  of(source: number): Correspondence {
    return (this.correspondences[source] ??= new Correspondence(
      source,
      this.counted.get(source) ?? new Counts([]),
      this.inventory,
      this.everywhere.get(source) ?? new Analogy(),
      this.similarTo(source),
    ))
  }

  /** Where to keep, by proto-segment, the overall probability of an outcome once it has been worked out. */
  originsOf(outcome: Outcome): number[] {
    if (!this.origins.has(outcome)) this.origins.set(outcome, [])
    return this.origins.get(outcome)!
  }

  choiceOf(source: number): Choice {
    return this.of(source).choice(this.alphabet)
  }

  private similarTo(source: number): Analogy {
    const analogy = new Analogy()
    for (const [other, counts] of this.counted) {
      const similarity = other === source ? 0 : this.alphabet.similarity(source, other)
      if (similarity >= minSimilarity) analogy.add(counts, similarity ** 4)
    }
    return analogy
  }
}
