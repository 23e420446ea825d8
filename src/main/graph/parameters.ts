import type { Random } from '../../core/math/random.ts'
import { reshape, slice } from './operations.ts'
import { input, type Tensor } from './tensor.ts'

interface Parameter {
  tensor: Tensor
  start: number
  size: number
  deviation: number
}

/**
 * A model's trainable tensors, laid end to end in one vector that is fed as `weights`. So the optimiser is a
 * handful of operations however many layers there are, and a saved model is one array.
 */
export class Parameters {
  readonly weights = input('weights', [null])
  private readonly declared: Parameter[] = []

  /** The length of the vector. */
  get size(): number {
    const last = this.declared.at(-1)
    return last ? last.start + last.size : 0
  }

  /** In the order of the vector. */
  get tensors(): Tensor[] {
    return this.declared.map(({ tensor }) => tensor)
  }

  /** Adds a parameter whose first values are spread around 0 with the given standard deviation. */
  declare(shape: readonly number[], deviation: number): Tensor {
    const start = this.size
    const size = shape.reduce((product, length) => product * length, 1)
    const tensor = reshape(slice(this.weights, 0, start, size), shape)
    this.declared.push({ tensor, start, size, deviation })
    return tensor
  }

  /** Untrained weights, drawn uniformly. */
  initial(random: Random): Float32Array {
    return this.vector(({ deviation }) => (2 * random.next() - 1) * Math.sqrt(3) * deviation)
  }

  /** The weights of a model that differs only in having fewer rows in some tables. The new rows start untrained. */
  grownFrom(smaller: Parameters, weights: Float32Array, random: Random): Float32Array {
    const grown = this.initial(random)
    for (const [index, { start, size }] of smaller.declared.entries())
      grown.set(weights.subarray(start, start + size), this.declared[index]!.start)
    return grown
  }

  /** 1 for each weight that belongs to a matrix, and 0 for biases and gains. */
  matrixMask(): Float32Array {
    return this.vector(({ tensor }) => Number(tensor.shape.length > 1))
  }

  private vector(valueFor: (parameter: Parameter) => number): Float32Array {
    const values = new Float32Array(this.size)
    for (const parameter of this.declared) {
      for (let offset = 0; offset < parameter.size; offset++)
        values[parameter.start + offset] = valueFor(parameter)
    }
    return values
  }
}
