import { Adam, type AdamState } from '../../graph/adam.ts'
import { multiply, sum } from '../../graph/operations.ts'
import { Parameters } from '../../graph/parameters.ts'
import type { Device } from '../../graph/session.ts'
import { input } from '../../graph/tensor.ts'
import { chunksWithin } from '../common/chunks.ts'
import type { ClosedAlphabet } from './alphabet.ts'
import type { Derivation } from './channel.ts'
import { Network } from './network.ts'
import type { Plan } from './plan.ts'
import { Reader } from './reader.ts'
import { Layout } from './weights.ts'

/** The gradient is summed over batches of this many words, so that memory does not grow with the lexicon. */
const batchSize = 1000

/** All the daughters' networks, for any vector of weights. */
export class Networks {
  readonly layout: Layout
  private readonly alphabet: ClosedAlphabet
  private readonly radius: number
  private readonly reader: Reader

  private constructor(
    alphabet: ClosedAlphabet,
    { width, radius }: Pick<Plan, 'width' | 'radius'>,
    reader: Reader,
  ) {
    this.layout = new Layout(alphabet, width)
    this.alphabet = alphabet
    this.radius = radius
    this.reader = reader
  }

  static async open(
    alphabet: ClosedAlphabet,
    shape: Pick<Plan, 'width' | 'radius'>,
    device: Device,
  ): Promise<Networks> {
    return new Networks(alphabet, shape, await Reader.open(shape.width, device))
  }

  with(weights: Float32Array): Network[] {
    return this.layout
      .cut(weights)
      .map((own, daughter) => new Network(this.reader, this.alphabet.daughters[daughter]!, own, this.radius))
  }

  /** The M-step's loss, which is the sum over the daughters of the mean over their words, and its gradient. */
  async differentiate(
    weights: Float32Array,
    derived: readonly (readonly Derivation[])[],
  ): Promise<{ loss: number; gradient: Float32Array }> {
    const gradient = new Float32Array(weights.length)
    const parts = this.layout.cut(gradient)
    let loss = 0
    for (const [daughter, network] of this.with(weights).entries()) {
      const words = derived[daughter]!
      const scale = 1 / words.reduce((total, { weight }) => total + weight, 0)
      for (const batch of chunksWithin(words, batchSize, () => 1))
        loss += scale * (await network.differentiate(batch, scale, parts[daughter]!))
    }
    return { loss, gradient }
  }
}

/** Adam on a `gradient` that is already summed: it is the gradient of its own product with the weights. */
export function openOptimizer(state: AdamState, { weightDecay }: Plan, device: Device): Promise<Adam> {
  const parameters = new Parameters()
  const shape = [state.weights.length]
  const loss = sum(multiply(parameters.declare(shape, 0), input('gradient', shape)))
  return Adam.open({ loss, parameters, state }, { betas: [0.9, 0.999], epsilon: 1e-8, weightDecay }, device)
}
