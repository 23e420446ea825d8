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

const reportEvery = 512

export const mostChoices = 14

/** The outcomes of a proto-segment in one language that an environment can favour, with their overall probabilities. */
export interface Choice {
  outcomes: readonly Outcome[]
  chances: readonly number[]
  /** In pairs, the place of an outcome and the number of a trait that it has. */
  traits: readonly number[]
}

/** A protoform with its edges, and what each of its segments yields in each reflex. */
export interface Derivations {
  source: Spelling
  reflexes: { daughter: number; outcomes: readonly Outcome[] }[]
}

/** A segment of a protoform in its place: where the weights of its environments begin. */
export interface Site {
  source: number
  ofSegment: number[]
  ofKind: number[]
  /** For each trait, what they say of all languages. */
  family: number[]
}

/** The `family` of a site whose traits say nothing that its own blocks do not. Negative zeros make it one of floats. */
const noTraits = Array.from({ length: traitCount }, () => -0)

/** Sums are taken for this many neighbouring weights at once. */
const stride = 4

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
  private readonly traits = new Float64Array(traitCount + stride)
  private readonly shared = new Float64Array(traitCount + stride)
  private readonly movers = new Int32Array(mostChoices + traitCount)
  private readonly moves = new Float64Array(mostChoices + traitCount)
  private readonly scores = new Float64Array(mostChoices + stride)

  /** A daughter that is a duplicate learns for itself, and teaches the others nothing. */
  constructor(
    words: readonly Derivations[],
    daughters: readonly { isDuplicate: boolean; choiceOf(source: number): Choice }[],
    alphabet: OpenAlphabet,
    progress: (fraction: number) => void = () => {},
  ) {
    this.alphabet = alphabet
    const environments = words.map(({ source }) => environmentsOfChange(source, alphabet))
    words.forEach(({ source }, word) =>
      source.forEach((segment, place) => {
        const blocks = (this.segmentBlocks[segment] ??= [])
        const environment = environments[word]![place]!
        for (let way = 0; way < environment.length; way++)
          addCount((blocks[way] ??= new Map()), environment[way]!, 1)
      }),
    )
    this.segmentBlocks.forEach((ways, segment) => {
      const blocks = (this.kindBlocks[alphabet.kinds[segment]!] ??= [])
      ways.forEach((counts, way) =>
        counts.forEach((count, value) => addCount((blocks[way] ??= new Map()), value, count)),
      )
    })
    this.segmentBlocks.forEach((_, segment) => {
      const choices = (this.choices[segment] = daughters.map((daughter) => daughter.choiceOf(segment)))
      const starts = (this.starts[segment] = [1 + traitCount])
      for (const { outcomes } of choices) starts.push(starts.at(-1)! + outcomes.length)
    })
    this.weights = this.allot(daughters.length)

    const sites = words.map(({ source }, word) =>
      source.map((segment, place) => this.siteIn(segment, environments[word]![place]!, true)),
    )
    const random = new Random(1)
    for (let epoch = 0; epoch < epochs; epoch++) {
      const pace = 1 - epoch / (epochs + 0.5)
      random.shuffled([...words.keys()]).forEach((word, turn) => {
        sites[word]!.forEach((site, place) => this.learn(site, place, words[word]!.reflexes, daughters, pace))
        if (turn % reportEvery === 0) progress((epoch + turn / words.length) / epochs)
      })
    }
    this.fold()
  }

  /** One for each segment of a protoform that has its edges. */
  sitesOf(source: Spelling): Site[] {
    return environmentsOfChange(source, this.alphabet).map((environment, place) => {
      const site = this.siteIn(source[place]!, environment, false)
      if (site.ofKind.length === 0) return site
      this.sum(site.ofKind, 1, traitCount, this.shared)
      site.family = noTraits.slice()
      for (let each = 0; each < traitCount; each++) site.family[each] = this.shared[each]!
      return site
    })
  }

  /**
   * By how much a site multiplies the probability of each outcome of the daughter's choice, from index 1 on, and at
   * index 0 that of any other. The next call overwrites it.
   */
  factorsAt({ source, ofSegment, ofKind, family }: Site, daughter: number, choice: Choice): Float64Array {
    const { factors, traits, scores } = this
    const count = choice.outcomes.length
    if (daughter >= 0) this.sum(ofSegment, this.starts[source]?.[daughter] ?? 0, count, scores)
    // A language that training never met has no weights of its own.
    else scores.fill(0)
    if (daughter < 0 || family !== noTraits) {
      if (daughter >= 0) this.sum(ofKind, 1 + (daughter + 1) * traitCount, traitCount, traits)
      else this.sum(ofSegment, 1, traitCount, traits)
      const has = choice.traits
      for (let at = 0; at < has.length; at += 2)
        scores[has[at]!]! += traits[has[at + 1]!]! + family[has[at + 1]!]!
    }
    let total = 1
    factors[0] = 1
    for (let each = 0; each < count; each++)
      total += choice.chances[each]! * ((factors[each + 1] = Math.exp(scores[each]!)) - 1)
    const scale = 1 / total
    for (let each = 0; each <= count; each++) factors[each]! *= scale
    return factors
  }

  /**
   * Once learning is over, adds to each block of a segment all that the traits say in that environment. A site then
   * needs its kind's block only where its segment has none.
   */
  private fold(): void {
    const { weights } = this
    this.segmentBlocks.forEach((ways, segment) =>
      ways.forEach((blocks, way) =>
        blocks.forEach((block, value) => {
          const ofKind = this.kindBlocks[this.alphabet.kinds[segment]!]![way]!.get(value)!
          for (let each = 1; each <= traitCount; each++) weights[block + each]! += weights[ofKind + each]!
          this.choices[segment]!.forEach((choice, daughter) => {
            const [own, start] = [
              ofKind + 1 + (daughter + 1) * traitCount,
              block + this.starts[segment]![daughter]!,
            ]
            const has = choice.traits
            for (let at = 0; at < has.length; at += 2)
              weights[start + has[at]!]! += weights[block + 1 + has[at + 1]!]! + weights[own + has[at + 1]!]!
          })
        }),
      ),
    )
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
    const weights = new Float32Array(needed(fewest) + stride)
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

  /** Its `family` is left at zero. */
  private siteIn(source: number, environment: readonly number[], isLearning: boolean): Site {
    const [bySegment, byKind] = [this.segmentBlocks[source], this.kindBlocks[this.alphabet.kinds[source]!]]
    const site: Site = { source, ofSegment: [], ofKind: [], family: isLearning ? noTraits.slice() : noTraits }
    for (let way = 0; byKind && way < byKind.length; way++) {
      const ofSegment = bySegment?.[way]!.get(environment[way]!)
      if (ofSegment !== undefined) site.ofSegment.push(ofSegment)
      const ofKind = isLearning || ofSegment === undefined ? byKind[way]!.get(environment[way]!) : undefined
      if (ofKind !== undefined) site.ofKind.push(ofKind)
    }
    return site
  }

  /** Sums over the blocks each of `count` weights from `start` on. A few more of the `sums` are overwritten. */
  private sum(blocks: readonly number[], start: number, count: number, sums: Float64Array): void {
    const { weights } = this
    for (let each = 0; each < count; each += stride) {
      let first = 0
      let second = 0
      let third = 0
      let fourth = 0
      for (let way = 0; way < blocks.length; way++) {
        const at = blocks[way]! + start + each
        first += weights[at]!
        second += weights[at + 1]!
        third += weights[at + 2]!
        fourth += weights[at + 3]!
      }
      sums[each] = first
      sums[each + 1] = second
      sums[each + 2] = third
      sums[each + 3] = fourth
    }
  }

  /** One step of stochastic gradient ascent. */
  private learn(
    site: Site,
    place: number,
    reflexes: Derivations['reflexes'],
    daughters: readonly { isDuplicate: boolean }[],
    pace: number,
  ): void {
    const { source, ofSegment, ofKind, family } = site
    const { traits, shared } = this
    this.sum(ofSegment, 1, traitCount, shared)
    this.sum(ofKind, 1, traitCount, traits)
    for (let each = 0; each < traitCount; each++) family[each] = shared[each]! + traits[each]!
    shared.fill(0)
    let teachers = 0
    for (const { daughter, outcomes } of reflexes) {
      const choice = this.choices[source]![daughter]!
      const slopes = this.factorsAt(site, daughter, choice)
      const seen = choice.outcomes.indexOf(outcomes[place]!)
      const teaches = !daughters[daughter]!.isDuplicate
      if (teaches) teachers++
      for (let each = 0; each < traitCount; each++) traits[each] = 0
      for (let each = 0; each < choice.outcomes.length; each++)
        slopes[each] = Number(each === seen) - slopes[each + 1]! * choice.chances[each]!
      const has = choice.traits
      for (let at = 0; at < has.length; at += 2) traits[has[at + 1]!]! += slopes[has[at]!]!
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
    const { weights, movers, moves } = this
    let moving = 0
    for (let each = 0; each < count; each++) {
      movers[moving] = start + each
      moves[moving] = pace * slopes[each]!
      moving += Number(Math.abs(moves[moving]!) >= negligible)
    }
    for (let way = 0; moving > 0 && way < blocks.length; way++) {
      const block = blocks[way]!
      const rate = weights[block]!
      for (let each = 0; each < moving; each++) weights[block + movers[each]!]! += rate * moves[each]!
    }
  }
}

function addCount(counts: Map<number, number>, value: number, count: number): void {
  counts.set(value, (counts.get(value) ?? 0) + count)
}
