import type { Outcome } from './alphabet.ts'
import type { Environment } from './environments.ts'
import { Counts, discounted, type Smoothing } from './counts.ts'

const rowSmoothing: Smoothing = { discount: 0.3, strength: 0.2 }

/** Weights are fitted in a few long steps, and held to their start as if by `restraint` observations. */
const fitting = { rounds: 8, stride: 1.5, restraint: 2 }

interface Observation {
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
interface Adjustment {
  overallShare: number
  /** The tally's next adjustment overwrites it. */
  extra: Float64Array
}

/**
 * Counts of outcomes, overall and by environment.
 * The ways of describing an environment are mixed by how well each predicts an observation that is left out
 * (after Jelinek & Mercer 1980), so that what really conditions an outcome gets the weight.
 */
export class Tally extends Counts {
  private readonly rows: Map<number, Row>[] = []
  private readonly weights: Float64Array
  private readonly extra: Float64Array

  /** The counts fall back on the probabilities of `fallback`. */
  constructor(observations: readonly Observation[], fallback: (outcome: Outcome) => number) {
    super(observations.map(({ outcome }) => outcome))
    for (const { outcome, environment } of observations) {
      const place = this.placeOf(outcome)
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
    this.weights = fitWeights(this.heldOut(observations, fallback), this.rows.length)
    this.extra = new Float64Array(this.outcomes.length)
  }

  adjust(environment: Environment): Adjustment {
    const { extra } = this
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
    const scale = 1 / gates
    for (let place = 0; place < extra.length; place++) extra[place]! *= scale
    return { overallShare: overallShare / gates, extra }
  }

  private heldOut(observations: readonly Observation[], fallback: (outcome: Outcome) => number): HeldOut {
    const ways = this.rows.length
    const byPlace = this.outcomes.map((outcome, place) => this.leftOut(place, fallback(outcome)))
    const overall = new Float32Array(this.total)
    const confidences = new Float32Array(this.total * ways)
    const chances = new Float32Array(this.total * ways)
    observations.forEach(({ outcome, environment }, index) => {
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

/** Raises a weight that earns more credit than its share, by minorise-maximise steps (Hunter 2004). */
function fitWeights({ overall, confidences, chances }: HeldOut, ways: number): Float64Array {
  const weights = new Float64Array(ways).fill(1)
  for (let round = 0; round < fitting.rounds; round++) {
    const earned = new Float64Array(ways)
    const offered = new Float64Array(ways)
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
    for (let way = 0; way < ways; way++) {
      const ratio =
        (weights[way]! * earned[way]! + fitting.restraint) /
        (weights[way]! * (offered[way]! + fitting.restraint))
      weights[way]! *= ratio ** fitting.stride
    }
  }
  return weights
}
