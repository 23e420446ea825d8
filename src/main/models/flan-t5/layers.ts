/** T5's small layers. Each states its derivative, which takes fewer passes over memory than the automatic one. */
import {
  add,
  divide,
  fixed,
  gather,
  multiply,
  reshape,
  sigmoid,
  sqrt,
  subtract,
  sum,
} from '../../graph/operations.ts'
import { input, withDerivative, type Tensor } from '../../graph/tensor.ts'

/** Gives each row a root mean square of 1 (Zhang & Sennrich 2019). */
export function rmsNormalize(rows: Tensor, epsilon: number): Tensor {
  const mean = (tensor: Tensor): Tensor => divide(sum(tensor, [-1]), fixed(rows.length(-1)))
  const inverse = divide(1, sqrt(add(mean(multiply(rows, rows)), epsilon)))
  const normal = multiply(rows, inverse)
  return withDerivative(normal, [rows], (gradient) => [
    multiply(subtract(gradient, multiply(normal, mean(multiply(gradient, normal)))), inverse),
  ])
}

/** GELU's tanh approximation (Hendrycks & Gimpel 2016), by way of (1 + tanh u) / 2 = σ(2u). */
export function gelu(tensor: Tensor): Tensor {
  const linear = 2 * Math.sqrt(2 / Math.PI)
  const cubic = 0.044715 * linear
  const square = multiply(tensor, tensor)
  const gate = sigmoid(multiply(tensor, add(multiply(square, cubic), linear)))
  const value = multiply(tensor, gate)
  return withDerivative(value, [tensor], (gradient) => {
    const inner = add(multiply(square, 3 * cubic), linear)
    return [multiply(gradient, add(gate, multiply(multiply(value, subtract(1, gate)), inner)))]
  })
}

/** Moves between a matrix with a row for each token, and heads × rows × places × head width. See `layout.ts`. */
export class Grid {
  private readonly shape: Tensor['shape']
  private readonly width: number
  private readonly toCells: Tensor
  private readonly toTokens: Tensor
  private readonly used: Tensor

  constructor(name: string, heads: number, headWidth: number) {
    const spread = input(`${name}.spread`, [heads, null, null], 'int32')
    this.shape = [...spread.shape, headWidth]
    this.width = heads * headWidth
    this.toCells = reshape(spread, [-1])
    this.toTokens = input(`${name}.collect`, [null], 'int32')
    this.used = input(`${name}.used`, [null, 1])
  }

  /** Unused cells hold anything, and must not reach the loss. */
  spread(tokens: Tensor): Tensor {
    return withDerivative(reshape(this.cells(tokens), this.shape), [tokens], (gradient) => [
      this.tokens(gradient),
    ])
  }

  collect(cells: Tensor): Tensor {
    return withDerivative(this.tokens(cells), [cells], (gradient) => [
      reshape(multiply(this.cells(gradient), this.used), this.shape),
    ])
  }

  private cells(tokens: Tensor): Tensor {
    return gather(this.byHead(tokens), this.toCells)
  }

  private tokens(cells: Tensor): Tensor {
    return reshape(gather(this.byHead(cells), this.toTokens), [-1, this.width])
  }

  private byHead(tensor: Tensor): Tensor {
    return reshape(tensor, [-1, ...this.shape.slice(-1)])
  }
}
