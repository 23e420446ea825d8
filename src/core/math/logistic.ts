import { dot, mean, sum } from './numbers.ts'

/** A fitted logistic regression, on the scale of the features as they were given. */
export interface Logistic {
  intercept: number
  weights: number[]
}

export function logOddsOf({ intercept, weights }: Logistic, features: readonly number[]): number {
  return intercept + dot(weights, features)
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds))
}

/** A normal prior on a fit. The precision of the `level` holds the log-odds of an average case. */
export interface Prior {
  mean: Logistic
  precision: { level: number; weights: number }
}

const rounds = 500

/** The most probable fit, by gradient ascent on centred features. With few cases it stays near the prior. */
export function fitLogistic(
  cases: readonly { features: readonly number[]; outcome: boolean }[],
  { mean: start, precision }: Prior,
): Logistic {
  const centre = start.weights.map((_, index) => mean(cases.map(({ features }) => features[index]!)))
  const rows = cases.map(({ features }) => [1, ...features.map((value, index) => value - centre[index]!)])
  const expected = [logOddsOf(start, centre), ...start.weights]
  const precisions = expected.map((_, index) => (index === 0 ? precision.level : precision.weights))
  // The inverse of a bound on the curvature, so that every step is an ascent.
  const step = 1 / (sum(rows.map((row) => dot(row, row))) / 4 + Math.max(...precisions))
  let fit = expected
  for (let round = 0; round < rounds; round++) {
    const slopes = fit.map((value, index) => precisions[index]! * (expected[index]! - value))
    rows.forEach((row, at) => {
      const error = Number(cases[at]!.outcome) - sigmoid(dot(fit, row))
      row.forEach((value, index) => (slopes[index]! += error * value))
    })
    fit = fit.map((value, index) => value + step * slopes[index]!)
  }
  const [level = 0, ...weights] = fit
  return { intercept: level - dot(weights, centre), weights }
}
