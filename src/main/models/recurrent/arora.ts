import type { Dropout } from '../../graph/dropout.ts'
import { gruInput, gruStep, type Gates, type GruWeights } from '../../graph/gru.ts'
import { recur } from '../../graph/loops.ts'
import {
  add,
  concat,
  expand,
  gather,
  logSoftmax,
  matmul,
  multiply,
  reshape,
  softmax,
  tanh,
} from '../../graph/operations.ts'
import type { Parameters } from '../../graph/parameters.ts'
import { constant, type Tensor } from '../../graph/tensor.ts'
import {
  byRows,
  bySteps,
  drop,
  dropoutFactors,
  flat,
  Layers,
  project,
  readSources,
  type Linear,
} from './layers.ts'
import { indexInput, maskInput } from './layout.ts'
import type { Decoding, EncoderDecoder, Encoding, Mode } from './encoder-decoder.ts'
import type { AroraShape } from './shapes.ts'

/**
 * The GRU encoder-decoder of Arora et al. (2023), whose additive attention precedes each step (Bahdanau, Cho &
 * Bengio 2015). Its decoder's states are one for each layer, and then the context, which no later step reads.
 */
export class AroraGru implements EncoderDecoder {
  readonly parameters: Parameters
  readonly lossFor = 'word'
  readonly noiseWidth = 0
  private readonly tables: Record<'source' | 'target', Tensor>
  private readonly encoder: GruWeights[][]
  private readonly bridge: Linear
  private readonly attention: Record<'query' | 'key' | 'energy', Tensor>
  private readonly decoder: GruWeights[]
  private readonly output: Record<'narrow' | 'tokens', Tensor>

  constructor(
    { embedding, hidden, layers, bidirectional }: AroraShape,
    { tokenCount }: { tokenCount: number },
  ) {
    const directions = bidirectional ? 2 : 1
    const encoded = directions * hidden
    const make = new Layers('plain')
    this.parameters = make.parameters
    this.tables = { source: make.table(tokenCount, embedding), target: make.table(tokenCount, embedding) }
    this.encoder = make.encoder(embedding, hidden, layers, directions)
    this.bridge = make.linear(encoded, hidden)
    this.attention = {
      query: make.matrix(hidden, hidden),
      key: make.matrix(encoded, hidden),
      energy: make.matrix(hidden, 1),
    }
    this.decoder = this.encoder.map((_, layer) =>
      make.gru(layer === 0 ? embedding + encoded : hidden, hidden),
    )
    this.output = {
      narrow: make.matrix(embedding + hidden + encoded, hidden),
      tokens: make.matrix(hidden, tokenCount),
    }
  }

  encode(dropout?: Dropout): Encoding {
    const lengths = indexInput('sourceLengths')
    const embedded = gather(this.tables.source, indexInput('sourceTokens'))
    const { top, finals } = readSources(this.encoder, embedded, lengths, dropout)
    const noContext = expand(constant(0), [lengths.length(0), top.length(1)])
    return {
      memory: [byRows(matmul(top, this.attention.key), lengths), byRows(top, lengths)],
      states: [...finals.map((final) => tanh(project(final, this.bridge))), noContext],
    }
  }

  decode({ memory, states: initials }: Encoding, { dropout, branching }: Mode): Decoding {
    const rows = initials[0] as Tensor
    const mask = maskInput()
    const embedded = gather(this.tables.target, indexInput('targetTokens'))
    const entries: Tensor[] = gruInput(this.decoder[0] as GruWeights, embedded)
    if (dropout)
      entries.push(...this.decoder.slice(1).map(() => dropoutFactors(embedded, rows.length(1), dropout)))

    const sequences = entries.map((places) => bySteps(places, rows))
    const states = recur(initials, sequences, (before, [update, reset, candidate, ...kept]) => {
      const context = this.attend(before.at(-2) as Tensor, memory, mask, branching)
      let below = context
      const after = this.decoder.map((weights, layer) => {
        const share = kept[layer - 1]
        if (share) below = multiply(below, share)
        const received = gruInput(
          weights,
          below,
          layer === 0 ? ([update, reset, candidate] as Gates) : undefined,
        )
        below = gruStep(weights, received, before[layer] as Tensor)
        return below
      })
      return [...after, context]
    })
    const features = drop(concat([embedded, ...states.slice(-2).map(flat)], 1), dropout)
    return { next: logSoftmax(matmul(matmul(features, this.output.narrow), this.output.tokens)), states }
  }

  private attend(state: Tensor, memory: readonly Tensor[], mask: Tensor, branching: boolean): Tensor {
    const [keys, values] = memory as [Tensor, Tensor]
    const [sources, steps, width] = [keys.length(0), keys.length(1), keys.length(2)]
    const queries = reshape(matmul(state, this.attention.query), [sources, branching ? -1 : 1, 1, width])
    const blend = tanh(add(reshape(keys, [sources, 1, steps, width]), queries))
    const energies = matmul(reshape(blend, [-1, width]), this.attention.energy)
    const shares = softmax(add(reshape(energies, [sources, queries.length(1), steps]), mask))
    return reshape(matmul(shares, values), [state.length(0), values.length(2)])
  }
}
