import type { Dropout } from '../../graph/dropout.ts'
import { gruInput, gruStep, type Gates, type GruWeights } from '../../graph/gru.ts'
import { recur } from '../../graph/loops.ts'
import {
  add,
  concat,
  divide,
  exp,
  expand,
  gather,
  logSoftmax,
  matmul,
  multiply,
  oneHot,
  relu,
  reshape,
  slice,
  softmax,
  subtract,
  sum,
  transpose,
} from '../../graph/operations.ts'
import type { Parameters } from '../../graph/parameters.ts'
import { constant, input, type Tensor } from '../../graph/tensor.ts'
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
import type { BaselineShape } from './shapes.ts'

export interface MeloniArchitecture extends BaselineShape {
  /** Whether the encoder's tokens are embedded together with their language. */
  sourceLanguages: boolean
}

/**
 * The GRU encoder-decoder with attention of Meloni, Ravfogel & Goldberg (2021), with the options that Lu, Wang &
 * Mortensen (2024) add for predicting reflexes. Its decoder's states are one for each layer, and then the context.
 */
export class MeloniGru implements EncoderDecoder {
  readonly parameters: Parameters
  readonly lossFor = 'token'
  readonly noiseWidth: number
  private readonly architecture: MeloniArchitecture
  private readonly languageCount: number
  private readonly tokens: Tensor
  private readonly languages: { table: Tensor; blend: Required<Linear> } | undefined
  private readonly encoder: GruWeights[][]
  private readonly latent: Record<'mean' | 'logVariance', Linear> | undefined
  private readonly decoder: GruWeights[]
  private readonly attention: Record<'query' | 'embedded' | 'encoded', Tensor>
  private readonly classifier: Record<'shared' | 'middle' | 'output', Linear> & { own?: Required<Linear> }

  constructor(
    architecture: MeloniArchitecture,
    { tokenCount, languageCount }: { tokenCount: number; languageCount: number },
  ) {
    const { embedding, hidden, feedForward, layers, gated } = architecture
    const directions = architecture.bidirectional ? 2 : 1
    const width = directions * hidden
    const features = width + (architecture.oneHot ? languageCount : 0)
    const make = new Layers('glorot')
    this.parameters = make.parameters
    this.noiseWidth = architecture.latent ? width : 0
    this.architecture = architecture
    this.languageCount = languageCount
    this.tokens = make.table(tokenCount, embedding)
    if (architecture.sourceLanguages || architecture.targetLanguages)
      this.languages = {
        table: make.table(languageCount, embedding),
        blend: make.linear(2 * embedding, embedding),
      }
    this.encoder = make.encoder(embedding, hidden, layers, directions)
    if (architecture.latent)
      this.latent = { mean: make.linear(width, width), logVariance: make.linear(width, width) }
    this.decoder = this.encoder.map((_, layer) => make.gru(layer === 0 ? embedding + width : width, width))
    this.attention = {
      query: make.matrix(width, width),
      embedded: make.matrix(embedding, width),
      encoded: make.matrix(width, width),
    }
    this.classifier = {
      shared: make.linear(features, 2 * feedForward),
      ...(gated && { own: make.linears(languageCount, features, feedForward) }),
      middle: make.linear((gated ? 3 : 2) * feedForward, feedForward),
      output: { matrix: make.matrix(feedForward, tokenCount) },
    }
  }

  encode(dropout?: Dropout): Encoding {
    const lengths = indexInput('sourceLengths')
    const embedded = drop(this.embed('source', this.architecture.sourceLanguages), dropout)
    const { top, finals } = readSources(this.encoder, embedded, lengths)
    const { context, penalty } = this.firstContext(finals.at(-1) as Tensor, dropout !== undefined)
    const memory = [byRows(embedded, lengths), byRows(drop(top, dropout), lengths)]
    return { memory, states: [...finals, context], penalty }
  }

  decode({ memory, states: initials }: Encoding, { dropout, branching }: Mode): Decoding {
    const rows = initials[0] as Tensor
    const mask = maskInput()
    const embedded = drop(this.embed('target', this.architecture.targetLanguages), dropout)
    const entries: Tensor[] = gruInput(this.decoder[0] as GruWeights, embedded)
    if (dropout) entries.push(dropoutFactors(embedded, rows.length(1), dropout))

    const sequences = entries.map((places) => bySteps(places, rows))
    const states = recur(initials, sequences, (before, [update, reset, candidate, kept]) => {
      let below = before.at(-1) as Tensor
      if (kept) below = multiply(below, kept)
      const after = this.decoder.map((weights, layer) => {
        const received = gruInput(
          weights,
          below,
          layer === 0 ? ([update, reset, candidate] as Gates) : undefined,
        )
        below = gruStep(weights, received, before[layer] as Tensor)
        return below
      })
      return [...after, this.attend(below, memory, mask, branching)]
    })
    const [top, context] = states.slice(-2).map(flat) as [Tensor, Tensor]
    return { next: logSoftmax(this.classify(add(drop(top, dropout), context), rows)), states }
  }

  /** The blend of a token and its language is linear, so it is applied to the two tables and not to each place. */
  private embed(side: 'source' | 'target', withLanguages: boolean): Tensor {
    const tokens = indexInput(`${side}Tokens`)
    if (!withLanguages || !this.languages) return gather(this.tokens, tokens)
    const { table, blend } = this.languages
    const { embedding } = this.architecture
    const half = (index: number): Tensor => slice(blend.matrix, 0, index * embedding, embedding)
    return add(
      gather(matmul(this.tokens, half(0)), tokens),
      gather(add(matmul(table, half(1)), blend.bias), indexInput(`${side}Languages`)),
    )
  }

  /** Outside training a latent is its mean, so that predictions can be repeated. */
  private firstContext(final: Tensor, training: boolean): { context: Tensor; penalty?: Tensor } {
    if (!this.latent) return { context: final }
    const mean = project(final, this.latent.mean)
    if (!training) return { context: mean }
    const logVariance = project(final, this.latent.logVariance)
    const noise = input('noise', [null, this.noiseWidth])
    const divergence = subtract(add(multiply(mean, mean), exp(logVariance)), add(logVariance, 1))
    return {
      context: add(mean, multiply(exp(multiply(logVariance, 0.5)), noise)),
      penalty: divide(sum(divergence), sum(expand(constant(2), final.shape))),
    }
  }

  /** The values are projected after they are averaged, since a word has fewer steps than its source. */
  private attend(state: Tensor, memory: readonly Tensor[], mask: Tensor, branching: boolean): Tensor {
    const [embedded, encoded] = memory as [Tensor, Tensor]
    const queries = reshape(matmul(state, this.attention.query), [
      mask.length(0),
      branching ? -1 : 1,
      state.length(1),
    ])
    const shares = softmax(add(matmul(queries, encoded, { transposeRight: true }), mask))
    const average = (values: Tensor): Tensor =>
      reshape(matmul(shares, values), [state.length(0), values.length(2)])
    return add(
      matmul(average(embedded), this.attention.embedded),
      matmul(average(encoded), this.attention.encoded),
    )
  }

  private classify(places: Tensor, rows: Tensor): Tensor {
    const { shared, own, middle, output } = this.classifier
    const goals = indexInput('goals')
    let features = places
    if (this.architecture.oneHot) {
      const shape = [bySteps(places, rows).length(0), rows.length(0), this.languageCount]
      features = concat([places, flat(expand(oneHot(goals, this.languageCount), shape))], 1)
    }
    let units = project(features, shared)
    if (own) {
      const { feedForward } = this.architecture
      const matrices = reshape(gather(own.matrix, goals), [rows.length(0), features.length(1), feedForward])
      const products = transpose(matmul(byRows(features, rows), matrices), [1, 0, 2])
      units = concat([units, flat(add(products, gather(own.bias, goals)))], 1)
    }
    return project(relu(project(relu(units), middle)), output)
  }
}
