import { maxWordLength } from '../../../core/training/word-length.ts'
import { extend, type Memory } from '../../graph/attention.ts'
import type { Dropout } from '../../graph/dropout.ts'
import { add, gather, logSoftmax, multiply, reshape } from '../../graph/operations.ts'
import { Parameters } from '../../graph/parameters.ts'
import { constant, input, type Dimension, type Tensor } from '../../graph/tensor.ts'
import { maxSourceSize } from '../seq2seq/examples.ts'
import { xavier } from '../seq2seq/network.ts'
import { Attention, feedForward, linear, norm, type Layer } from './layers.ts'
import type { Design, Shape } from './shape.ts'

/** A word, its two ends and a language's name. */
const positionCount = maxWordLength + 3

/** Arora et al. keep this rate for attention weights, whatever the other. */
const aroraAttentionDropout = 0.1

interface Block<Inner> {
  inner: Inner
  norm: Layer
}

type FeedForward = ReturnType<typeof feedForward>

/** The encoder-decoders of Kim et al. (2023) and Arora et al. (2023). Their inputs are those of `layout.ts`. */
export class Transformer {
  readonly parameters = new Parameters()
  private readonly design: Design
  private readonly tables: {
    source: Tensor
    target: Tensor
    languages: Tensor | undefined
    positions: Tensor
  }
  private readonly encoder: { own: Block<Attention>; feedForward: Block<FeedForward> }[]
  private readonly decoder: {
    own: Block<Attention>
    cross: Block<Attention>
    feedForward: Block<FeedForward>
  }[]
  private readonly closing: Record<'encoder' | 'decoder', Layer>
  private readonly output: Layer
  private readonly sourceMask = input('sourceMask', [null, 1, 1, null])

  constructor(design: Design, shape: Shape, vocabulary: { tokenCount: number; languageCount: number }) {
    this.design = design
    const { parameters } = this
    const { width } = shape
    const kim = design.authors === 'kim'
    const table = (rows: number): Tensor => multiply(xavier(parameters, rows, width), Math.sqrt(width))
    const normLayer = (): Layer => norm(parameters, width, !kim)
    const block = <Inner>(inner: Inner): Block<Inner> => ({ inner, norm: normLayer() })
    const attention = (): Block<Attention> => block(new Attention(parameters, width, shape.heads, kim))
    const transform = (): Block<FeedForward> => block(feedForward(parameters, width, shape.feedForward))

    const source = table(vocabulary.tokenCount)
    this.tables = {
      source,
      target: kim ? source : table(vocabulary.tokenCount),
      languages: design.reads === 'daughters' ? table(vocabulary.languageCount) : undefined,
      positions: sinusoids(width),
    }
    this.encoder = Array.from({ length: shape.encoderLayers }, () => ({
      own: attention(),
      feedForward: transform(),
    }))
    this.decoder = Array.from({ length: shape.decoderLayers }, () => ({
      own: attention(),
      cross: attention(),
      feedForward: transform(),
    }))
    this.closing = { encoder: normLayer(), decoder: normLayer() }
    this.output = linear(parameters, width, vocabulary.tokenCount)
  }

  /** Reads the sources, and gives each layer of the decoder its view of them. */
  encode(dropout?: Dropout): Memory[] {
    const { drop, dropWeights } = this.noise(dropout)
    const { sourceMask, tables } = this
    const sequences = sourceMask.length(0)
    let state = drop(this.embed(tables.source, 'source'))
    if (tables.languages) state = add(state, gather(tables.languages, indexInput('sourceLanguages')))
    for (const { own, feedForward } of this.encoder) {
      state = this.residual(state, own, drop, (attention, seen) =>
        attention.attend(seen, attention.remember(seen, sequences), sourceMask, dropWeights),
      )
      state = this.residual(state, feedForward, drop, (transform, seen) => transform(seen, drop))
    }
    const encoded = this.closing.encoder(state)
    return this.decoder.map(({ cross }) => cross.inner.remember(encoded, sequences))
  }

  /**
   * The log-probabilities of the token that follows each target place. The targets are whole words, one for each
   * source; or, given a `past`, one more token for each of its sequences, and then `written` is the next past.
   */
  decode(
    source: readonly Memory[],
    { past, dropout }: { past?: readonly Memory[]; dropout?: Dropout | undefined } = {},
  ): { next: Tensor; written: Memory[] } {
    const { drop, dropWeights } = this.noise(dropout)
    const causalMask = past ? undefined : input('causalMask', [null, null])
    const sequences: Dimension = (past?.[0]?.keys ?? this.sourceMask).length(0)
    const written: Memory[] = []
    let state = drop(this.embed(this.tables.target, 'target'))
    this.decoder.forEach(({ own, cross, feedForward }, layer) => {
      state = this.residual(state, own, drop, (attention, seen) => {
        const memory = extend(past?.[layer], attention.remember(seen, sequences))
        written.push(memory)
        return attention.attend(seen, memory, causalMask, dropWeights)
      })
      state = this.residual(state, cross, drop, (attention, seen) =>
        attention.attend(seen, source[layer] as Memory, this.sourceMask, dropWeights),
      )
      state = this.residual(state, feedForward, drop, (transform, seen) => transform(seen, drop))
    })
    return { next: logSoftmax(this.output(this.closing.decoder(state))), written }
  }

  private embed(table: Tensor, side: 'source' | 'target'): Tensor {
    const positions = gather(this.tables.positions, indexInput(`${side}Positions`))
    return add(gather(table, indexInput(`${side}Tokens`)), positions)
  }

  private residual<Inner>(
    state: Tensor,
    block: Block<Inner>,
    drop: Layer,
    branch: (inner: Inner, seen: Tensor) => Tensor,
  ): Tensor {
    return this.design.authors === 'kim'
      ? block.norm(add(state, drop(branch(block.inner, state))))
      : add(state, drop(branch(block.inner, block.norm(state))))
  }

  private noise(dropout: Dropout | undefined): { drop: Layer; dropWeights: Layer } {
    if (!dropout) return { drop: (state) => state, dropWeights: (weights) => weights }
    const options = {
      widest: this.design.reads === 'daughters' ? maxSourceSize : positionCount,
      ...(this.design.authors === 'arora' && { rate: aroraAttentionDropout }),
    }
    return {
      drop: (state) => dropout.apply(state),
      dropWeights: (weights) =>
        reshape(dropout.apply(reshape(weights, [-1, weights.length(-1)]), options), weights.shape),
    }
  }
}

function sinusoids(width: number): Tensor {
  const values = Float32Array.from({ length: positionCount * width }, (_, index) => {
    const column = index % width
    const angle = Math.floor(index / width) / 10000 ** ((column - (column % 2)) / width)
    return column % 2 === 0 ? Math.sin(angle) : Math.cos(angle)
  })
  return constant(values, [positionCount, width])
}

function indexInput(name: string): Tensor {
  return input(name, [null], 'int32')
}
