import type { Memory } from '../../graph/attention.ts'
import {
  add,
  matmul,
  multiply,
  normalize,
  relu,
  reshape,
  softmax,
  transpose,
} from '../../graph/operations.ts'
import type { Parameters } from '../../graph/parameters.ts'
import type { Dimension, Tensor } from '../../graph/tensor.ts'
import { xavier } from '../seq2seq/network.ts'

/** Maps a matrix that has a row for each place. */
export type Layer = (state: Tensor) => Tensor

/** An affine map whose bias starts as PyTorch's does. */
export function linear(parameters: Parameters, from: number, to: number): Layer {
  const matrix = xavier(parameters, from, to)
  const bias = parameters.declare([to], (3 * from) ** -0.5)
  return (state) => add(matmul(state, matrix), bias)
}

/** Layer normalisation. The gain is stored as its distance from 1. With `sample`, the variance divides by n − 1. */
export function norm(parameters: Parameters, width: number, sample: boolean): Layer {
  const gain = multiply(add(parameters.declare([width], 0), 1), sample ? Math.sqrt(1 - 1 / width) : 1)
  const bias = parameters.declare([width], 0)
  return (state) => add(multiply(normalize(state), gain), bias)
}

/** Two affine maps, with a rectifier and `drop` between them. */
export function feedForward(
  parameters: Parameters,
  width: number,
  inner: number,
): (state: Tensor, drop: Layer) => Tensor {
  const widen = linear(parameters, width, inner)
  const narrow = linear(parameters, inner, width)
  return (state, drop) => narrow(drop(relu(widen(state))))
}

/** Multi-head attention (Vaswani et al. 2017). Keys have no bias, since the softmax would cancel it. */
export class Attention {
  private readonly width: number
  private readonly heads: number
  private readonly matrices: Record<'query' | 'key' | 'value' | 'output', Tensor>
  private readonly biases: Record<'query' | 'value' | 'output', Tensor>

  /** With `joint`, queries, keys and values start as thirds of one matrix and biases at 0, as in PyTorch's own layer. */
  constructor(parameters: Parameters, width: number, heads: number, joint: boolean) {
    this.width = width
    this.heads = heads
    const third = (): Tensor => xavier(parameters, width, width, (joint ? 4 : 2) * width)
    const bias = (): Tensor => parameters.declare([width], joint ? 0 : (3 * width) ** -0.5)
    this.matrices = { query: third(), key: third(), value: third(), output: xavier(parameters, width, width) }
    this.biases = { query: bias(), value: bias(), output: bias() }
  }

  /** The keys and values of a state whose rows make up `sequences` equally long sequences. */
  remember(state: Tensor, sequences: Dimension): Memory {
    return {
      keys: this.byHead(matmul(state, this.matrices.key), sequences),
      values: this.byHead(add(matmul(state, this.matrices.value), this.biases.value), sequences),
    }
  }

  /** The state's rows are shared evenly among the memory's sequences. `drop` applies to the attention weights. */
  attend(state: Tensor, { keys, values }: Memory, mask: Tensor | undefined, drop: Layer): Tensor {
    const { matrices, biases } = this
    const scale = (this.width / this.heads) ** -0.5
    const queries = add(matmul(state, multiply(matrices.query, scale)), multiply(biases.query, scale))
    const scores = matmul(this.byHead(queries, keys.length(0)), keys, { transposeRight: true })
    const mixed = matmul(drop(softmax(mask ? add(scores, mask) : scores)), values)
    return add(matmul(reshape(transpose(mixed, [0, 2, 1, 3]), state.shape), matrices.output), biases.output)
  }

  private byHead(state: Tensor, sequences: Dimension): Tensor {
    return transpose(reshape(state, [sequences, -1, this.heads, this.width / this.heads]), [0, 2, 1, 3])
  }
}
