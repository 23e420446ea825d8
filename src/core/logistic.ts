import { mean, sum } from './numbers.ts'

/** A fitted logistic regression, on the scale of the features as they were given. */
export interface Logistic {
  intercept: number
  weights: number[]
}

export function probabilityOf({ intercept, weights }: Logistic, features: readonly number[]): number {
  return 1 / (1 + Math.exp(-intercept - sum(weights.map((weight, index) => weight * (features[index] ?? 0)))))
}

const rounds = 300
/** The precision of the prior on each standardised weight. With few cases it holds the fit near the base rate. */
const shrinkage = 2

/**
 * Fits by gradient ascent on standardised features. The outcomes are softened as Platt (1999) advises, so that
 * twenty right answers in twenty do not become certainty.
 */
export function fitLogistic(cases: readonly { features: readonly number[]; outcome: boolean }[]): Logistic {
  const columns = (cases[0]?.features ?? []).map((_, index) =>
    cases.map(({ features }) => features[index] ?? 0),
  )
  const means = columns.map(mean)
  const spreads = columns.map(
    (column, index) => Math.sqrt(mean(column.map((value) => (value - means[index]!) ** 2))) || 1,
  )
  const rows = cases.map(({ features }) =>
    features.map((value, index) => (value - means[index]!) / spreads[index]!),
  )
  const positives = cases.filter(({ outcome }) => outcome).length
  const targets = cases.map(({ outcome }) =>
    outcome ? (positives + 1) / (positives + 2) : 1 / (cases.length - positives + 2),
  )

  // The inverse of a bound on the curvature, so that every step is an ascent.
  const step = 1 / ((cases.length * Math.max(1, columns.length)) / 4 + shrinkage)
  const fit: Logistic = { intercept: 0, weights: columns.map(() => 0) }
  for (let round = 0; round < rounds; round++) {
    const errors = rows.map((row, index) => targets[index]! - probabilityOf(fit, row))
    fit.intercept += step * sum(errors)
    fit.weights = fit.weights.map(
      (weight, index) =>
        weight + step * (sum(rows.map((row, at) => row[index]! * errors[at]!)) - shrinkage * weight),
    )
  }
  const weights = fit.weights.map((weight, index) => weight / spreads[index]!)
  return { intercept: fit.intercept - sum(weights.map((weight, index) => weight * means[index]!)), weights }
}
