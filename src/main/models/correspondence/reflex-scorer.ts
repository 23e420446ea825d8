import { outcomeAt, spans, type Spelling } from './alphabet.ts'
import type { Daughter } from './daughter.ts'
import type { Environment } from './environments.ts'

/** The chance of one more segment at either end of a reflex that stems from nothing in the protoform. */
const strayRate = 0.02

/** For each stretch of a reflex, its probability as the outcome of one proto-segment, and its place in the tally. */
interface Stretches {
  chances: number[]
  places: number[]
}

/**
 * An attested reflex, ready to be derived from many protoforms. A derivation is followed with a forward vector:
 * for each length, the probability that the proto-segments so far yield that much of the reflex.
 */
export class ReflexScorer {
  readonly reflex: Spelling
  /** How common each of its segments is in the language. */
  readonly shares: readonly number[]
  private readonly daughter: Daughter
  private readonly known: Stretches[] = []

  constructor(reflex: Spelling, daughter: Daughter) {
    this.reflex = reflex
    this.daughter = daughter
    this.shares = reflex.map((segment) => daughter.inventory.share(segment))
  }

  /** The forward vector before the protoform begins. Stray segments here stand for a prefix or a compound. */
  opening(): number[] {
    const forward = [1 - strayRate]
    for (const share of this.shares) forward.push(forward.at(-1)! * strayRate * share)
    return forward
  }

  /** The probability of the whole reflex, with whatever the protoform leaves over taken as stray segments. */
  closing(forward: readonly number[]): number {
    const whole = this.shares.reduce(
      (sum, share, at) => sum * strayRate * share + forward[at + 1]!,
      forward[0]!,
    )
    return (1 - strayRate) * whole
  }

  /** The probability that a proto-segment yields each stretch, whatever its environment. */
  chances(source: number): readonly number[] {
    return this.stretches(source).chances
  }

  /** The forward vector after one more proto-segment. */
  advance(forward: readonly number[], source: number, environment?: Environment): number[] {
    const { chances, places } = this.stretches(source)
    const adjustment = environment && this.daughter.of(source).tally.adjust(environment)
    const overallShare = adjustment?.overallShare ?? 1
    const extra = adjustment?.extra
    const next = forward.slice()
    for (let end = 0; end < next.length; end++) {
      let sum = 0
      for (let start = Math.max(0, end + 1 - spans); start <= end; start++) {
        const stretch = start * spans + end - start
        const place = places[stretch]!
        sum +=
          forward[start]! * (overallShare * chances[stretch]! + (extra && place >= 0 ? extra[place]! : 0))
      }
      next[end] = sum
    }
    return next
  }

  /** The log-probability of the reflex over all alignments with a protoform that has its edges. Always finite. */
  logLikelihood(source: Spelling, environments: readonly Environment[]): number {
    const forward = source.reduce(
      (before, segment, place) => this.advance(before, segment, environments[place]),
      this.opening(),
    )
    return Math.log(Math.max(this.closing(forward), Number.MIN_VALUE))
  }

  private stretches(source: number): Stretches {
    const known = this.known[source]
    if (known) return known
    const correspondence = this.daughter.of(source)
    const stretches: Stretches = { chances: [], places: [] }
    for (let start = 0; start <= this.reflex.length; start++) {
      for (let length = 0; length < spans; length++) {
        const fits = start + length <= this.reflex.length
        const outcome = fits ? outcomeAt(this.reflex, start, length) : -1
        const place = correspondence.tally.placeOf(outcome)
        stretches.places.push(place)
        stretches.chances.push(fits ? correspondence.overall(outcome, place) : 0)
      }
    }
    return (this.known[source] = stretches)
  }
}
