import { clamp, dot } from '../../../core/math/numbers.ts'
import { outcomeAt, spans, type OpenAlphabet, type Outcome, type Spelling } from './alphabet.ts'
import type { Conditioning, Site } from './conditioning.ts'
import type { Daughter } from './daughter.ts'
import { marginsOf, withRates, type Margins } from './margins.ts'

/** The chance that a reflex lacks all that stands on one side of a boundary in the protoform. */
const lacksMorpheme = 0.15

/**
 * An attested reflex, ready to be derived from many protoforms. A derivation is followed with a forward vector:
 * for each length, the probability that the proto-segments so far yield that much of the reflex.
 */
export class ReflexScorer {
  readonly reflex: Spelling
  readonly margins: Margins
  private readonly daughter: Daughter
  private readonly alphabet: OpenAlphabet
  /** The outcome that each stretch of the reflex would be, or -1 past the word's end. */
  private readonly stretches: Outcome[] = []
  private readonly origins: number[][]
  private readonly noChances: number[]
  /** By proto-segment, the probability of each stretch, and its place among a site's factors. */
  private readonly knownChances: number[][] = []
  private readonly knownPlaces: number[][] = []

  constructor(reflex: Spelling, daughter: Daughter, alphabet: OpenAlphabet) {
    this.reflex = reflex
    this.daughter = daughter
    this.alphabet = alphabet
    this.margins = withRates(marginsOf(reflex, daughter.inventory, alphabet), daughter.marginRates)
    for (let start = 0; start <= reflex.length; start++)
      for (let length = 0; length < spans; length++)
        this.stretches.push(start + length <= reflex.length ? outcomeAt(reflex, start, length) : -1)
    this.origins = this.stretches.map((outcome) => daughter.originsOf(outcome))
    // Negative zeros make it an array of floats from the start, which the search reads much faster.
    this.noChances = this.stretches.map(() => -0)
  }

  /** The probability of the whole reflex, with whatever the protoform leaves over taken as its margin. */
  private closing(forward: readonly number[]): number {
    return dot(forward, this.margins.after)
  }

  /** The probability that a proto-segment yields each stretch, whatever its environment. */
  chances(source: number): readonly number[] {
    const known = this.knownChances[source]
    if (known) return known
    const { stretches, origins } = this
    const chances = this.noChances.slice()
    for (let stretch = 0; stretch < stretches.length; stretch++)
      if (stretches[stretch]! >= 0)
        chances[stretch] = origins[stretch]![source] ??= this.daughter.of(source).overall(stretches[stretch]!)
    return (this.knownChances[source] = chances)
  }

  /** The log-probability of the reflex over all alignments with the sites of a protoform. Always finite. */
  logLikelihood(sites: readonly Site[], conditioning: Conditioning): number {
    const { daughter } = this
    const forward = this.margins.before.slice()
    let cutShort = 0
    for (const site of sites) {
      const isBoundary = this.alphabet.isBoundary(site.source)
      if (isBoundary) cutShort += lacksMorpheme * this.closing(forward)
      const chances = this.chances(site.source)
      const choice = daughter.choiceOf(site.source)
      const places = (this.knownPlaces[site.source] ??= this.stretches.map(
        (outcome) => choice.outcomes.indexOf(outcome) + 1,
      ))
      const factors = conditioning.factorsAt(site, daughter.index, choice)
      for (let end = forward.length - 1; end >= 0; end--) {
        let sum = 0
        for (let start = Math.max(0, end + 1 - spans); start <= end; start++) {
          const stretch = start * spans + end - start
          sum += forward[start]! * chances[stretch]! * factors[places[stretch]!]!
        }
        forward[end] = sum
      }
      if (isBoundary) this.margins.before.forEach((chance, end) => (forward[end]! += lacksMorpheme * chance))
    }
    return Math.log(clamp(cutShort + this.closing(forward), Number.MIN_VALUE, 1))
  }
}
