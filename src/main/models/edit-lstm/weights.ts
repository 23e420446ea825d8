import type { Random } from '../../../core/math/random.ts'
import type { Values } from '../../graph/session.ts'
import type { ClosedAlphabet } from './alphabet.ts'
import type { ReaderWeights } from './reader.ts'

/** A daughter's LSTMs: two that read the protoform, and one that reads what is written. They share embeddings and heads. */
export type NetworkWeights = Record<'rightward' | 'leftward' | 'written', ReaderWeights>

/** Where each daughter's weights lie in the one vector that holds them all. */
export class Layout {
  readonly size: number
  private readonly alphabet: ClosedAlphabet
  private readonly width: number

  constructor(alphabet: ClosedAlphabet, width: number) {
    this.alphabet = alphabet
    this.width = width
    const lstm = 4 * width * (2 * width + 1)
    this.size = alphabet.daughters.reduce(
      (total, { size }) => total + width * (alphabet.size + 2 * size) + 3 * lstm,
      0,
    )
  }

  /** Views of a vector of weights, or of their gradient. */
  cut(whole: Float32Array): NetworkWeights[] {
    const { alphabet, width } = this
    let start = 0
    const take = (...shape: number[]): Values<Float32Array> => ({
      data: whole.subarray(start, (start += shape.reduce((product, length) => product * length))),
      shape,
    })
    return alphabet.daughters.map(({ size }) => {
      const shared = { embeddings: take(alphabet.size, width), heads: take(width, 2 * size) }
      const lstm = (): ReaderWeights => ({
        ...shared,
        incoming: take(width, 4 * width),
        recurrent: take(width, 4 * width),
        bias: take(4 * width),
      })
      return { rightward: lstm(), leftward: lstm(), written: lstm() }
    })
  }

  /** Untrained weights, with the variances of PyTorch's defaults. */
  initial(random: Random): Float32Array {
    const whole = Float32Array.from(
      { length: this.size },
      () => (2 * random.next() - 1) / Math.sqrt(this.width),
    )
    for (const { written } of this.cut(whole)) {
      const { data } = written.embeddings
      data.forEach((value, index) => (data[index] = value * Math.sqrt(3 * this.width)))
    }
    return whole
  }
}
