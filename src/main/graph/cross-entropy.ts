import {
  add,
  exp,
  fixed,
  gather,
  logSoftmax,
  multiply,
  oneHot,
  range,
  reshape,
  subtract,
  mean,
} from './operations.ts'
import { constant, withDerivative, type Tensor } from './tensor.ts'

/** From each row of a matrix, the element that `columns` names. */
export function pick(matrix: Tensor, columns: Tensor): Tensor {
  const starts = multiply(range(matrix.length(0)), constant(Int32Array.of(fixed(matrix.length(1)))))
  return gather(reshape(matrix, [-1, 1]), add(starts, columns))
}

/** Each row's cross-entropy, with label smoothing (Szegedy et al. 2016). Its derivative is in closed form. */
export function crossEntropy(logits: Tensor, expected: Tensor, smoothing: number): Tensor {
  const classes = fixed(logits.length(1))
  const all = logSoftmax(logits)
  const losses = subtract(multiply(pick(all, expected), smoothing - 1), multiply(mean(all), smoothing))
  return withDerivative(losses, [logits], (gradient) => {
    const wanted = add(multiply(oneHot(expected, classes), 1 - smoothing), smoothing / classes)
    return [multiply(subtract(exp(all), wanted), gradient)]
  })
}
