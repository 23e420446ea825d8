// Weighs the evidence for the options of a slot: a conditional logit with one hidden layer, fitted by Adam.
import type { Random } from '../math/random.ts'
import { featureCount } from './drafts.ts'

/** The features of a slot's options, one after the other, and the place of the right option. */
export interface Choice {
  features: Float32Array
  right: number
}

const hidden = 24
/** For each feature its weight in each hidden unit, and last in the score itself. Then the biases, then the outputs. */
const width = hidden + 1
const biases = featureCount * width
const outputs = biases + width
const batchSize = 24
const learningRate = 0.012
const decay = 0.08
/** The weight that the first feature, the witnesses' mean log-chance, has before anything is learned. */
const firstWeight = 9

export class Ranker {
  readonly #weights = new Float64Array(outputs + hidden)

  constructor(random: Random) {
    for (let at = 0; at < biases; at++)
      if (at % width < hidden) this.#weights[at] = 0.5 * (random.next() - 0.5)
    this.#weights[hidden] = firstWeight
  }

  /** The sums that an option's first features give, for `score` to go on from. */
  begin(features: readonly number[]): Float64Array {
    const sums = this.#weights.slice(biases, outputs)
    this.#add(sums, features, 0, features.length, 0)
    return sums
  }

  /** Given the option's last features. */
  score(begun: Float64Array, features: readonly number[]): number {
    const sums = this.#sums
    sums.set(begun)
    this.#add(sums, features, 0, features.length, featureCount - features.length)
    return this.#output(sums)
  }

  fit(choices: readonly Choice[], epochs: number, random: Random): void {
    const weights = this.#weights
    const [slopes, means, squares] = [0, 1, 2].map(() => new Float64Array(weights.length)) as [
      Float64Array,
      Float64Array,
      Float64Array,
    ]
    const steps = epochs * Math.ceil(choices.length / batchSize)
    for (let epoch = 0, step = 1; epoch < epochs; epoch++) {
      const order = random.shuffled(choices)
      for (let start = 0; start < order.length; start += batchSize, step++) {
        for (const choice of order.slice(start, start + batchSize)) this.#addSlopes(choice, slopes)
        const rate = learningRate * (1 - step / (steps + 1))
        const unbiased = Math.sqrt(1 - 0.99 ** step) / (1 - 0.9 ** step)
        for (let at = 0; at < weights.length; at++) {
          means[at] = 0.9 * means[at]! + 0.1 * slopes[at]!
          squares[at] = 0.99 * squares[at]! + 0.01 * slopes[at]! ** 2
          const change = (unbiased * means[at]!) / (Math.sqrt(squares[at]!) + 1e-4)
          weights[at]! -= rate * (change + (at === hidden ? 0 : decay * weights[at]!))
        }
        slopes.fill(0)
      }
    }
  }

  readonly #sums = new Float64Array(width)
  readonly #sumsByOption: Float64Array[] = []

  #add(sums: Float64Array, features: ArrayLike<number>, start: number, count: number, first: number): void {
    const weights = this.#weights
    for (let feature = 0; feature < count; feature++) {
      const value = features[start + feature]!
      if (value === 0) continue
      const row = (first + feature) * width
      for (let unit = 0; unit < width; unit++) sums[unit]! += value * weights[row + unit]!
    }
  }

  #output(sums: Float64Array): number {
    let score = sums[hidden]!
    for (let unit = 0; unit < hidden; unit++)
      if (sums[unit]! > 0) score += sums[unit]! * this.#weights[outputs + unit]!
    return score
  }

  #addSlopes({ features, right }: Choice, slopes: Float64Array): void {
    const weights = this.#weights
    const scores: number[] = []
    for (let option = 0; option * featureCount < features.length; option++) {
      const sums = (this.#sumsByOption[option] ??= new Float64Array(width))
      for (let unit = 0; unit < width; unit++) sums[unit] = weights[biases + unit]!
      this.#add(sums, features, option * featureCount, featureCount, 0)
      scores.push(this.#output(sums))
    }
    softmax(scores).forEach((chance, option) => {
      const error = chance - Number(option === right)
      if (Math.abs(error) < 0.002) return
      const sums = this.#sumsByOption[option]!
      for (let unit = 0; unit < hidden; unit++) {
        const isActive = sums[unit]! > 0
        if (isActive) slopes[outputs + unit]! += error * sums[unit]!
        sums[unit] = isActive ? error * weights[outputs + unit]! : 0
        slopes[biases + unit]! += sums[unit]!
      }
      sums[hidden] = error
      for (let feature = 0; feature < featureCount; feature++) {
        const value = features[option * featureCount + feature]!
        if (value === 0) continue
        for (let unit = 0; unit < width; unit++) slopes[feature * width + unit]! += value * sums[unit]!
      }
    })
  }
}

export function softmax(scores: readonly number[]): number[] {
  const best = Math.max(...scores)
  const odds = scores.map((score) => Math.exp(score - best))
  const total = odds.reduce((all, each) => all + each)
  return odds.map((each) => each / total)
}
