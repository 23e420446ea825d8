import type { Outcome } from './alphabet.ts'
import type { Environment } from './environments.ts'

/** `discount` is taken off each count and `strength` is added to their total, both in favour of the fallback. */
interface Smoothing {
  discount: number
  strength: number
}
const overallSmoothing: Smoothing = { discount: 0.7, strength: 1 }
const rowSmoothing: Smoothing = { discount: 0.3, strength: 0.2 }

/** Weights are fitted in a few long steps, and held to their start as if by `restraint` observations. */
const fitting = { sharedRounds: 6, ownRounds: 4, stride: 1.5, restraint: 2 }

export interface Observation {
  outcome: Outcome
  environment: Environment
}

/** The counts in one environment. `places` index the tally's outcomes. */
interface Row {
  total: number
  places: number[]
  counts: number[]
}

/**
 * How each observation would have been predicted without itself: by the overall counts, and for each way of
 * describing its environment, with what confidence and what probability.
 */
interface HeldOut {
  overall: Float32Array
  confidences: Float32Array
  chances: Float32Array
}

/** In an environment, an outcome's probability is `overallShare` × its overall one + its entry in `extra`. */
export interface Adjustment {
  overallShare: number
  /** The tally's next adjustment overwrites it. */
  extra: Float64Array
}

/**
 * Counts of outcomes, overall and by environment, smoothed by absolute discounting (Ney, Essen & Kneser 1994).
 * The ways of describing an environment are mixed by how well each predicts an observation that is left out
 * (after Jelinek & Mercer 1980), so that what really conditions an outcome gets the weight.
 */
export class Tally {
  readonly outcomes: Outcome[] = []
  readonly counts: number[] = []
  readonly total: number
  private readonly places = new Map<Outcome, number>()
  private readonly rows: Map<number, Row>[] = []
  private weights: Float64Array = new Float64Array()
  private observations: readonly Observation[]
  private extra: Float64Array | undefined

  constructor(observations: readonly Observation[]) {
    this.observations = observations
    this.total = observations.length
    for (const { outcome, environment } of observations) {
      if (!this.places.has(outcome)) this.places.set(outcome, this.outcomes.push(outcome) - 1)
      const place = this.placeOf(outcome)
      this.counts[place] = (this.counts[place] ?? 0) + 1
      for (let way = 0; way < environment.length; way++) {
        const rows = (this.rows[way] ??= new Map())
        const row = rows.get(environment[way]!)
        if (!row) {
          rows.set(environment[way]!, { total: 1, places: [place], counts: [1] })
          continue
        }
        row.total++
        const at = row.places.indexOf(place)
        if (at >= 0) row.counts[at]!++
        else row.counts[row.places.push(place) - 1] = 1
      }
    }
  }

  /**
   * Weighs the environments of tallies of one sort: first for all together, then for each as far as its own
   * evidence goes. Each comes with the probabilities that its counts fall back on. A duplicate has no say in the
   * first step. Call it once, before `adjust`.
   */
  static weigh(
    tallies: readonly { tally: Tally; fallback: (outcome: Outcome) => number; isDuplicate?: boolean }[],
  ): void {
    const ways = tallies[0]?.tally.rows.length ?? 0
    const heldOut = tallies.map(({ tally, fallback }) => tally.heldOut(fallback))
    const distinct = heldOut.filter((_, index) => !tallies[index]!.isDuplicate)
    const shared = fitWeights(distinct, new Float64Array(ways).fill(1), fitting.sharedRounds)
    tallies.forEach(({ tally }, index) => {
      tally.weights = fitWeights([heldOut[index]!], shared, fitting.ownRounds)
      tally.observations = []
    })
  }

  /** The outcome's index in `outcomes`, or -1. */
  placeOf(outcome: Outcome): number {
    return this.places.get(outcome) ?? -1
  }

  /** The probability of the outcome at a place, whatever the environment. */
  overall(place: number, fallback: number): number {
    const count = place < 0 ? 0 : this.counts[place]!
    return discounted(count, this.total, this.outcomes.length, fallback, overallSmoothing)
  }

  adjust(environment: Environment): Adjustment {
    const extra = (this.extra ??= new Float64Array(this.outcomes.length))
    for (let place = 0; place < extra.length; place++) extra[place] = 0
    const { discount, strength } = rowSmoothing
    let overallShare = 1
    let gates = 1
    for (let way = 0; way < this.rows.length; way++) {
      const row = this.rows[way]!.get(environment[way]!)
      if (!row) continue
      const gate = this.weights[way]! * confidence(row.total)
      const unit = gate / (row.total + strength)
      gates += gate
      overallShare += unit * (strength + discount * row.places.length)
      const { places, counts } = row
      for (let at = 0; at < places.length; at++) extra[places[at]!]! += unit * (counts[at]! - discount)
    }
    for (let place = 0; place < extra.length; place++) extra[place]! /= gates
    return { overallShare: overallShare / gates, extra }
  }

  private heldOut(fallback: (outcome: Outcome) => number): HeldOut {
    const ways = this.rows.length
    const byPlace = this.counts.map((count, place) => {
      const kinds = this.outcomes.length - Number(count === 1)
      return discounted(count - 1, this.total - 1, kinds, fallback(this.outcomes[place]!), overallSmoothing)
    })
    const overall = new Float32Array(this.total)
    const confidences = new Float32Array(this.total * ways)
    const chances = new Float32Array(this.total * ways)
    this.observations.forEach(({ outcome, environment }, index) => {
      const place = this.placeOf(outcome)
      overall[index] = byPlace[place]!
      for (let way = 0; way < ways; way++) {
        const { total, places, counts } = this.rows[way]!.get(environment[way]!)!
        const others = counts[places.indexOf(place)]! - 1
        const kinds = places.length - Number(others === 0)
        confidences[index * ways + way] = confidence(total - 1)
        chances[index * ways + way] = discounted(others, total - 1, kinds, byPlace[place]!, rowSmoothing)
      }
    })
    return { overall, confidences, chances }
  }
}

function confidence(total: number): number {
  return total / (total + 1)
}

/** `kinds` is how many different outcomes make up the `total`. */
function discounted(
  count: number,
  total: number,
  kinds: number,
  fallback: number,
  { discount, strength }: Smoothing,
): number {
  return (Math.max(0, count - discount) + (strength + discount * kinds) * fallback) / (total + strength)
}

/** Raises a weight that earns more credit than its share, by minorise-maximise steps (Hunter 2004). */
function fitWeights(samples: readonly HeldOut[], start: Float64Array, rounds: number): Float64Array {
  const ways = start.length
  const weights = start.slice()
  for (let round = 0; round < rounds; round++) {
    const earned = new Float64Array(ways)
    const offered = new Float64Array(ways)
    for (const { overall, confidences, chances } of samples) {
      for (let index = 0, at = 0; index < overall.length; index++, at += ways) {
        let gates = 1
        let chance = overall[index]!
        for (let way = 0; way < ways; way++) {
          const gate = weights[way]! * confidences[at + way]!
          gates += gate
          chance += gate * chances[at + way]!
        }
        const perChance = 1 / chance
        const perGate = 1 / gates
        for (let way = 0; way < ways; way++) {
          earned[way]! += confidences[at + way]! * chances[at + way]! * perChance
          offered[way]! += confidences[at + way]! * perGate
        }
      }
    }
    for (let way = 0; way < ways; way++) {
      const ratio =
        (weights[way]! * earned[way]! + fitting.restraint) /
        (weights[way]! * (offered[way]! + fitting.restraint / start[way]!))
      weights[way]! *= ratio ** fitting.stride
    }
  }
  return weights
}
