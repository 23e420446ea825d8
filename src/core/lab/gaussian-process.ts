import { sum, dot } from '../math/numbers.ts'
import { normalBelow, normalDensity } from './distributions.ts'

/** A place in the unit cube. */
export type Point = readonly number[]

/** What is believed of a function's value at a point. */
export interface Belief {
  mean: number
  deviation: number
}

const lengthScales = [0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4]
const noises = [0.001, 0.03, 0.3]

/**
 * Regression by a Gaussian process with a Matérn 5/2 kernel (Rasmussen & Williams 2006, algorithm 2.1), for values
 * of about mean 0 and variance 1. The noise and each axis's length scale are chosen by marginal likelihood.
 */
export function fitProcess(points: readonly Point[], values: readonly number[]): (point: Point) => Belief {
  const axes = points[0]!.map((_, axis) => axis)
  const likeliest = (fits: Fit[]): Fit =>
    fits.reduce((best, next) => (next.evidence > best.evidence ? next : best))
  let best = likeliest(
    lengthScales.flatMap((scale) =>
      noises.map((noise) =>
        fit(
          points,
          values,
          axes.map(() => scale),
          noise,
        ),
      ),
    ),
  )
  for (const axis of axes) {
    const { scales, noise } = best
    const others = [0.5, 2, 4].map((factor) =>
      fit(points, values, scales.with(axis, scales[axis]! * factor), noise),
    )
    best = likeliest([best, ...others])
  }
  const { factor, whitened, scales } = best
  return (point) => {
    const weights = solve(
      factor,
      points.map((known) => matern(point, known, scales)),
    )
    return { mean: dot(weights, whitened), deviation: Math.sqrt(Math.max(1e-12, 1 - dot(weights, weights))) }
  }
}

/** How far a value is expected to exceed `best` (Jones, Schonlau & Welch 1998). */
export function expectedImprovement({ mean, deviation }: Belief, best: number): number {
  const lead = (mean - best) / deviation
  return deviation * (lead * normalBelow(lead) + normalDensity(lead))
}

interface Fit {
  scales: number[]
  noise: number
  /** The rows of the covariance's lower Cholesky factor. */
  factor: number[][]
  whitened: number[]
  /** The log marginal likelihood, less a constant. */
  evidence: number
}

function fit(points: readonly Point[], values: readonly number[], scales: number[], noise: number): Fit {
  const factor: number[][] = []
  for (const [index, point] of points.entries()) {
    const row = solve(
      factor,
      points.slice(0, index).map((known) => matern(point, known, scales)),
    )
    factor.push([...row, Math.sqrt(1 + noise - dot(row, row))])
  }
  const whitened = solve(factor, values)
  const evidence = -dot(whitened, whitened) / 2 - sum(factor.map((row) => Math.log(row.at(-1)!)))
  return { scales, noise, factor, whitened, evidence }
}

function matern(left: Point, right: Point, scales: readonly number[]): number {
  const squares = scales.reduce(
    (total, scale, axis) => total + ((left[axis]! - right[axis]!) / scale) ** 2,
    0,
  )
  const distance = Math.sqrt(5 * squares)
  return (1 + distance + distance ** 2 / 3) * Math.exp(-distance)
}

/** Forward substitution. */
function solve(lower: readonly number[][], target: readonly number[]): number[] {
  const solution: number[] = []
  for (const [index, row] of lower.entries())
    solution.push((target[index]! - dot(solution, row)) / row[index]!)
  return solution
}
