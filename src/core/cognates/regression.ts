// Logistic regression on rows of a typed array, which may be millions.

/** Some rows of a table of features, each with its outcome, and what one of them weighs. */
export interface Cases {
  features: Float32Array
  rows: ArrayLike<number>
  outcomes: ArrayLike<number>
  weight: number
}

/** The chance of the outcome for every row. */
export function chances(features: Float32Array, coefficients: readonly number[]): Float32Array {
  const width = coefficients.length
  const factors = Float64Array.from(coefficients)
  const found = new Float32Array(features.length / width)
  for (let row = 0, at = 0; row < found.length; row++) {
    let logOdds = 0
    for (let column = 0; column < width; column++) logOdds += factors[column]! * features[at++]!
    found[row] = 1 / (1 + Math.exp(-logOdds))
  }
  return found
}

/** Solves a symmetric, positive definite system, of which the upper triangle is given. It overwrites both. */
function solve(matrix: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = pivot + 1; row < size; row++) {
      const factor = matrix[pivot * size + row]! / matrix[pivot * size + pivot]!
      for (let column = row; column < size; column++)
        matrix[row * size + column]! -= factor * matrix[pivot * size + column]!
      vector[row]! -= factor * vector[pivot]!
    }
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let column = row + 1; column < size; column++)
      vector[row]! -= matrix[row * size + column]! * vector[column]!
    vector[row]! /= matrix[row * size + row]!
  }
  return vector
}

/** The most probable coefficients under a normal prior around `expected`, by Newton's method with short steps. */
export function regress(
  tables: readonly Cases[],
  expected: readonly number[],
  precisions: readonly number[],
): number[] {
  const width = expected.length
  const fit = Float64Array.from(expected)
  for (let round = 0; round < 25; round++) {
    const slopes = fit.map((value, at) => precisions[at]! * (expected[at]! - value))
    const curvature = new Float64Array(width * width)
    for (let at = 0; at < width; at++) curvature[at * width + at] = precisions[at]!
    for (const { features, rows, outcomes, weight } of tables) {
      for (let at = 0; at < rows.length; at++) {
        const first = rows[at]! * width
        let logOdds = 0
        for (let column = 0; column < width; column++) logOdds += fit[column]! * features[first + column]!
        const chance = 1 / (1 + Math.exp(-logOdds))
        const error = outcomes[at]! - chance
        // A case that is confidently wrong has no curvature, and would throw the step far off.
        const spread = weight * Math.max(chance * (1 - chance), 0.1 * Math.abs(error))
        for (let row = 0; row < width; row++) {
          const value = features[first + row]!
          slopes[row]! += weight * error * value
          for (let column = row; column < width; column++)
            curvature[row * width + column]! += spread * value * features[first + column]!
        }
      }
    }
    const step = solve(curvature, slopes)
    const longest = Math.max(...step.map(Math.abs))
    step.forEach((change, at) => (fit[at]! += change / Math.max(1, longest / 2)))
    if (longest < 0.03) break
  }
  return [...fit]
}
