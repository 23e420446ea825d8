import { Random } from '../../../core/math/random.ts'
import type { OpenAlphabet, Outcome, Spelling } from './alphabet.ts'
import { environmentsOfChange } from './environments.ts'
import { traitCount } from './traits.ts'

const epochs = 3
/** An environment's learning rate falls from `rate` with the root of its count, once that is over `steadyAfter`. */
const learning = { rate: 0.05, steadyAfter: 8 }
/** Traits learn at these shares of that rate: for a kind in one language, and for a segment and a kind in all. */
const sharing = { kind: 0.4, familySegment: 0.4, familyKind: 0.8 }
/** A step smaller than this is not worth its time. */
const negligible = 0.004

/** The most weights that are kept. The rarest environments do without. */
const mostWeights = 2 ** 23

export const mostChoices = 14

/** The outcomes of a proto-segment in one language that an environment can favour, with their overall probabilities. */
export interface Choice {
  outcomes: readonly Outcome[]
  chances: readonly number[]
  /** For each outcome, the numbers of its traits. */
  traits: readonly (readonly number[])[]
  /** The traits that any of them has. */
  used: readonly number[]
}

/** A protoform with its edges, and what each of its segments yields in each reflex. */
export interface Derivations {
  source: Spelling
  reflexes: { daughter: number; outcomes: readonly Outcome[] }[]
}

/** A segment of a protoform in its place: where the weights of its environments begin, and what they say of all languages. */
export interface Site {
  source: number
  ofSegment: number[]
  ofKind: number[]
  family: Float64Array
}

/**
 * How environments condition change, as a log-linear model (Berger, Della Pietra & Della Pietra 1996) on top of the
 * overall counts. An environment has a weight for each outcome of a segment in a language. It also has weights for the
 * traits of outcomes: for the segment in all languages, and for all segments of its kind in one language and in all.
 * So the lengthening of *a in one language speaks for that of *i, and for that of *a next door.
 */
export class Conditioning {
  private readonly alphabet: OpenAlphabet
  private readonly choices: Choice[][] = []
  /** By proto-segment, where each language's outcomes begin in a block, and last the size of the block. */
  private readonly starts: number[][] = []
  /** By proto-segment or kind, then by way of describing an environment, where the block of each begins. */
  private readonly segmentBlocks: Map<number, number>[][] = []
  private readonly kindBlocks: Map<number, number>[][] = []
  private readonly weights: Float32Array
  private readonly factors = new Float64Array(1 + mostChoices)
  private readonly traits = new Float64Array(traitCount)

  /** A daughter that is a duplicate learns for itself, and teaches the others nothing. */
  constructor(
    words: readonly Derivations[],
    daughters: readonly { isDuplicate: boolean; choiceOf(source: number): Choice }[],
    alphabet: OpenAlphabet,
  ) {
    this.alphabet = alphabet
    const environments = words.map(({ source }) => environmentsOfChange(source, alphabet))
    words.forEach(({ source }, word) =>
      source.forEach((segment, place) => {
        for (const blocks of [
          (this.segmentBlocks[segment] ??= []),
          (this.kindBlocks[alphabet.kinds[segment]!] ??= []),
        ])
          environments[word]![place]!.forEach((value, way) => {
            const counts = (blocks[way] ??= new Map<number, number>())
            counts.set(value, (counts.get(value) ?? 0) + 1)
          })
      }),
    )
    this.segmentBlocks.forEach((_, segment) => {
      const choices = (this.choices[segment] = daughters.map((daughter) => daughter.choiceOf(segment)))
      const starts = (this.starts[segment] = [1 + traitCount])
      for (const { outcomes } of choices) starts.push(starts.at(-1)! + outcomes.length)
    })
    this.weights = this.allot(daughters.length)

    const sites = words.map(({ source }, word) =>
      source.map((segment, place) => this.siteIn(segment, environments[word]![place]!)),
    )
    const random = new Random(1)
    for (let epoch = 0; epoch < epochs; epoch++) {
      const pace = 1 - epoch / (epochs + 0.5)
      for (const word of random.shuffled([...words.keys()]))
        sites[word]!.forEach((site, place) => this.learn(site, place, words[word]!.reflexes, daughters, pace))
    }
  }

  /** One for each segment of a protoform that has its edges. */
  sitesOf(source: Spelling): Site[] {
    return environmentsOfChange(source, this.alphabet).map((environment, place) =>
      this.siteIn(source[place]!, environment),
    )
  }

  /**
   * By how much a site multiplies the probability of each outcome of the daughter's choice, from index 1 on, and at
   * index 0 that of any other. The next call overwrites it.
   */
  factorsAt({ source, ofSegment, ofKind, family }: Site, daughter: number, choice: Choice): Float64Array {
    const { factors, traits } = this
    const count = choice.outcomes.length
    const { used } = choice
    // A language that training never met has no weights of its own.
    const isKnown = daughter >= 0
    const own = 1 + (daughter + 1) * traitCount
    const start = this.starts[source]?.[daughter] ?? 0
    for (let at = 0; at < used.length; at++)
      traits[used[at]!] = family[used[at]!]! + (isKnown ? this.summed(ofKind, own + used[at]!) : 0)
    let total = 1
    factors[0] = 1
    for (let each = 0; each < count; each++) {
      let score = isKnown ? this.summed(ofSegment, start + each) : 0
      const has = choice.traits[each]!
      for (let at = 0; at < has.length; at++) score += traits[has[at]!]!
      total += choice.chances[each]! * ((factors[each + 1] = Math.exp(score)) - 1)
    }
    for (let each = 0; each <= count; each++) factors[each]! /= total
    return factors
  }

  /** Turns the counts of environments into places of their blocks. A block begins with its learning rate. */
  private allot(daughters: number): Float32Array {
    const tables = [
      ...this.kindBlocks.flatMap((ways) =>
        ways.map((counts) => ({ counts, size: 1 + (daughters + 1) * traitCount })),
      ),
      ...this.segmentBlocks.flatMap((ways, segment) =>
        ways.map((counts) => ({ counts, size: this.starts[segment]!.at(-1)! })),
      ),
    ]
    const needed = (fewest: number): number => {
      let total = 0
      for (const { counts, size } of tables)
        for (const count of counts.values()) if (count >= fewest) total += size
      return total
    }
    let fewest = 2
    while (needed(fewest) > mostWeights) fewest *= 2
    const weights = new Float32Array(needed(fewest))
    let next = 0
    for (const { counts, size } of tables) {
      for (const [value, count] of counts) {
        if (count < fewest) counts.delete(value)
        else {
          counts.set(value, next)
          weights[next] = learning.rate / Math.sqrt(1 + count / learning.steadyAfter)
          next += size
        }
      }
    }
    return weights
  }

  private siteIn(source: number, environment: readonly number[]): Site {
    const blocksOf = (ways: readonly Map<number, number>[] = []): number[] => {
      const blocks: number[] = []
      for (let way = 0; way < ways.length; way++) {
        const block = ways[way]!.get(environment[way]!)
        if (block !== undefined) blocks.push(block)
      }
      return blocks
    }
    const site = {
      source,
      ofSegment: blocksOf(this.segmentBlocks[source]),
      ofKind: blocksOf(this.kindBlocks[this.alphabet.kinds[source]!]),
      family: new Float64Array(traitCount),
    }
    this.sumFamily(site)
    return site
  }

  private sumFamily({ ofSegment, ofKind, family }: Site): void {
    for (let each = 0; each < traitCount; each++)
      family[each] = this.summed(ofSegment, 1 + each) + this.summed(ofKind, 1 + each)
  }

  /** The sum of the weights at one place in each block. */
  private summed(blocks: readonly number[], at: number): number {
    const { weights } = this
    let total = 0
    for (let way = 0; way < blocks.length; way++) total += weights[blocks[way]! + at]!
    return total
  }

  /** One step of stochastic gradient ascent. */
  private learn(
    site: Site,
    place: number,
    reflexes: Derivations['reflexes'],
    daughters: readonly { isDuplicate: boolean }[],
    pace: number,
  ): void {
    const { source, ofSegment, ofKind } = site
    const { traits } = this
    this.sumFamily(site)
    const shared = new Float64Array(traitCount)
    let teachers = 0
    for (const { daughter, outcomes } of reflexes) {
      const choice = this.choices[source]![daughter]!
      const slopes = this.factorsAt(site, daughter, choice)
      const seen = choice.outcomes.indexOf(outcomes[place]!)
      const teaches = !daughters[daughter]!.isDuplicate
      if (teaches) teachers++
      traits.fill(0)
      for (let each = 0; each < choice.outcomes.length; each++) {
        const slope = (slopes[each] = Number(each === seen) - slopes[each + 1]! * choice.chances[each]!)
        for (const has of choice.traits[each]!) traits[has]! += slope
      }
      this.step(ofSegment, this.starts[source]![daughter]!, slopes, choice.outcomes.length, pace)
      this.step(ofKind, 1 + (daughter + 1) * traitCount, traits, traitCount, pace * sharing.kind)
      if (teaches) for (let each = 0; each < traitCount; each++) shared[each]! += traits[each]!
    }
    // The reflexes of one word err together.
    const together = pace / Math.sqrt(Math.max(1, teachers))
    this.step(ofSegment, 1, shared, traitCount, together * sharing.familySegment)
    this.step(ofKind, 1, shared, traitCount, together * sharing.familyKind)
  }

  private step(
    blocks: readonly number[],
    start: number,
    slopes: Float64Array,
    count: number,
    pace: number,
  ): void {
    const { weights } = this
    for (let each = 0; each < count; each++) {
      const slope = pace * slopes[each]!
      if (Math.abs(slope) < negligible) continue
      for (let way = 0; way < blocks.length; way++)
        weights[blocks[way]! + start + each]! += weights[blocks[way]!]! * slope
    }
  }
}
