import { dot } from '../../../core/math/numbers.ts'

/** Answers with its value at a point, and writes its gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number

/** How many of the last steps estimate the curvature. */
const memory = 6
const maxHalvings = 40
/** It has converged when `patience` steps together gain less than this share of the value. */
const tolerance = 1e-4
const patience = 5

interface Step {
  move: Float64Array
  /** The change of the gradient over the move. */
  turn: Float64Array
  curvature: number
}

/**
 * Minimises a convex function by L-BFGS with a backtracking line search (Nocedal & Wright 2006, algorithms 7.4
 * and 3.1). It moves `point` in place and yields the value after each step, so the caller may stop and go on later.
 */
export function* minimise(objective: Objective, point: Float64Array): Generator<number, void> {
  const vector = (): Float64Array => new Float64Array(point.length)
  const [gradient, origin, direction] = [vector(), vector(), vector()]
  const values = [objective(point, gradient)]
  const steps: Step[] = []
  for (;;) {
    const value = values.at(-1)!
    if ((values.at(-1 - patience) ?? Infinity) - value <= tolerance * Math.abs(value)) return
    descend(gradient, steps, direction)
    const slope = dot(gradient, direction)
    if (!(slope < 0)) return

    const { move, turn } = steps.length === memory ? steps.shift()! : { move: vector(), turn: vector() }
    origin.set(point)
    turn.set(gradient)
    for (let halvings = 0; ; halvings++) {
      const length = 0.5 ** halvings
      addScaled(point, length, direction)
      const reached = objective(point, gradient)
      if (Number.isFinite(reached) && reached <= value + 1e-4 * length * slope) {
        values.push(reached)
        break
      }
      point.set(origin)
      if (halvings === maxHalvings) return
    }
    for (let at = 0; at < point.length; at++) {
      move[at] = point[at]! - origin[at]!
      turn[at] = gradient[at]! - turn[at]!
    }
    const curvature = dot(move, turn)
    if (curvature > 0) steps.push({ move, turn, curvature })
    yield values.at(-1)!
  }
}

/** The two-loop recursion. With no steps to go by, the direction is the steepest, of length 1. */
function descend(gradient: Float64Array, steps: readonly Step[], direction: Float64Array): void {
  direction.set(gradient)
  const shares = steps.toReversed().map(({ move, turn, curvature }) => {
    const share = dot(move, direction) / curvature
    addScaled(direction, -share, turn)
    return share
  })
  const last = steps.at(-1)
  const scale = last ? last.curvature / dot(last.turn, last.turn) : 1 / Math.sqrt(dot(gradient, gradient))
  for (let at = 0; at < direction.length; at++) direction[at]! *= -scale
  for (const { move, turn, curvature } of steps) {
    addScaled(direction, -shares.pop()! - dot(turn, direction) / curvature, move)
  }
}

function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let at = 0; at < target.length; at++) target[at]! += factor * source[at]!
}
