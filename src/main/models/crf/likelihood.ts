import { type Features, gramsAt, type Sequence } from './features.ts'
import type { Objective } from './lbfgs.ts'

/** −Σ log P(labels | reflex) + penalty · ‖weights‖² over the examples (Lafferty, McCallum & Pereira 2001). */
export function objectiveOf(features: Features, penalty: number): Objective {
  const observed = observedCounts(features)
  const trellis = new Trellis(features)
  return (weights, gradient) => {
    let loss = 0
    for (let at = 0; at < weights.length; at++) {
      loss += weights[at]! * (penalty * weights[at]! - observed[at]!)
      gradient[at] = 2 * penalty * weights[at]! - observed[at]!
    }
    trellis.use(weights)
    for (const sequence of features.sequences) {
      loss += trellis.forward(sequence)
      trellis.backward(sequence, gradient)
    }
    return loss
  }
}

/** How often each weight applies on the examples' own paths. */
function observedCounts(features: Features): Float64Array {
  const counts = new Float64Array(features.size)
  for (const sequence of features.sequences) {
    sequence.labels.forEach((label, place) => {
      for (const gram of gramsAt(sequence, place)) {
        counts[features.labelOfWeight.indexOf(label, features.firstWeight[gram])]!++
      }
      if (place > 0) counts[features.transition(sequence.labels[place - 1]!, label)!]!++
    })
  }
  return counts
}

/**
 * The forward-backward algorithm, rescaled at each place. Most pairs of labels have no weight, and so a factor of 1.
 * A step therefore takes the sum over all choices once, and corrects it for the few pairs that have a weight.
 */
class Trellis {
  readonly #features: Features
  /** The room for each place in the three tables that follow. */
  readonly #stride: number
  /** Each choice's own factor, divided by the scale of its place. */
  readonly #factors: Float64Array
  readonly #alpha: Float64Array
  readonly #beta: Float64Array
  readonly #byLabel: Float64Array
  /** For the weight w of a transition, eʷ − 1. */
  readonly #excess: Float64Array
  #weights: Float64Array = new Float64Array()

  constructor(features: Features) {
    this.#features = features
    this.#stride = features.choices.reduce((most, { length }) => Math.max(most, length), 0)
    const places = features.sequences.reduce((most, { tokens }) => Math.max(most, tokens.length), 0)
    this.#factors = new Float64Array(places * this.#stride)
    this.#alpha = new Float64Array(places * this.#stride)
    this.#beta = new Float64Array(places * this.#stride)
    this.#byLabel = new Float64Array(features.labels.length)
    this.#excess = new Float64Array(features.size)
  }

  use(weights: Float64Array): void {
    this.#weights = weights
    for (let at = this.#features.labelOfWeight.length; at < weights.length; at++) {
      this.#excess[at] = Math.expm1(weights[at]!)
    }
  }

  /** The logarithm of the partition function. */
  forward(sequence: Sequence): number {
    const [features, factors, alpha] = [this.#features, this.#factors, this.#alpha]
    const [scores, excess] = [this.#byLabel, this.#excess]
    const { tokens } = sequence
    let logTotal = 0
    for (let place = 0; place < tokens.length; place++) {
      const choices = features.choices[tokens[place]!]!
      const here = place * this.#stride
      // The place before sums to 1.
      alpha.fill(1, here, here + choices.length)
      if (place > 0) {
        const before = here - this.#stride
        const triples = features.junction(tokens[place - 1]!, tokens[place]!)
        for (let at = 0; at < triples.length; at += 3) {
          alpha[here + triples[at + 1]!]! += alpha[before + triples[at]!]! * excess[triples[at + 2]!]!
        }
      }
      features.scoreLabels(sequence, place, this.#weights, scores)
      let total = 0
      for (let choice = 0; choice < choices.length; choice++) {
        const factor = Math.exp(scores[choices[choice]!]!)
        factors[here + choice] = factor
        total += alpha[here + choice]! *= factor
      }
      const scale = 1 / total
      for (let cell = here; cell < here + choices.length; cell++) {
        alpha[cell]! *= scale
        factors[cell]! *= scale
      }
      logTotal += Math.log(total)
    }
    return logTotal
  }

  /** After `forward`, adds how often each weight is expected to apply. */
  backward({ tokens, grams, gramStarts }: Sequence, counts: Float64Array): void {
    const [features, factors, alpha, beta] = [this.#features, this.#factors, this.#alpha, this.#beta]
    const [marginals, excess] = [this.#byLabel, this.#excess]
    const { firstWeight, labelOfWeight } = features
    let onward = 1
    for (let place = tokens.length - 1; place >= 0; place--) {
      const choices = features.choices[tokens[place]!]!
      const here = place * this.#stride
      beta.fill(onward, here, here + choices.length)
      if (place < tokens.length - 1) {
        const after = here + this.#stride
        const triples = features.junction(tokens[place]!, tokens[place + 1]!)
        for (let at = 0; at < triples.length; at += 3) {
          const from = here + triples[at]!
          const weight = triples[at + 2]!
          const ahead = beta[after + triples[at + 1]!]!
          beta[from]! += excess[weight]! * ahead
          counts[weight]! += alpha[from]! * (excess[weight]! + 1) * ahead
        }
      }
      marginals.fill(0)
      onward = 0
      for (let choice = 0; choice < choices.length; choice++) {
        marginals[choices[choice]!] = alpha[here + choice]! * beta[here + choice]!
        // From here on, beta includes the choice's own factor.
        onward += beta[here + choice]! *= factors[here + choice]!
      }
      for (let at = gramStarts[place]!; at < gramStarts[place + 1]!; at++) {
        const gram = grams[at]!
        for (let weight = firstWeight[gram]!, last = firstWeight[gram + 1]!; weight < last; weight++) {
          counts[weight]! += marginals[labelOfWeight[weight]!]!
        }
      }
    }
  }
}
