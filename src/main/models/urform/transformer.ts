import { maxWordLength } from '../../../core/training/word-length.ts'
import type { Squares } from '../../graph/adam.ts'
import { extend, type Memory } from '../../graph/attention.ts'
import type { Dropout } from '../../graph/dropout.ts'
import {
  add,
  gather,
  logSoftmax,
  matmul,
  multiply,
  normalize,
  relu,
  reshape,
  sigmoid,
  softmax,
  transpose,
} from '../../graph/operations.ts'
import { Parameters } from '../../graph/parameters.ts'
import { input, type Tensor } from '../../graph/tensor.ts'

export interface Architecture {
  width: number
  heads: number
  /** In the encoder, and again in the decoder. */
  layers: number
}

type Table = 'tokens' | 'languages' | 'positions' | 'remaining'
type Attention = Record<'query' | 'key' | 'value' | 'output', Tensor>
type FeedForward = Record<'widen' | 'narrow', Tensor>

/**
 * A pre-norm encoder-decoder (Vaswani et al. 2017; Xiong et al. 2020) for every direction: each token carries its
 * language, and its position restarts with each word (Kim et al. 2023). The inputs are those of `layOut`.
 * Activations are matrices with a row for each place; only attention knows the batch's rows.
 */
export class Transformer {
  readonly parameters = new Parameters()
  /** All matrices but the tables come first among the parameters, and divide into squares. */
  readonly squares: Squares
  private readonly architecture: Architecture
  private readonly dropout: Dropout | undefined
  private readonly tables: Record<Table, Tensor>
  private readonly encoder: { own: Attention; feedForward: FeedForward }[]
  private readonly decoder: { own: Attention; cross: Attention; feedForward: FeedForward }[]
  private readonly pointer: Record<'query' | 'key' | 'gate', Tensor>
  private readonly outputGain: Tensor

  constructor(
    architecture: Architecture,
    vocabulary: { tokenCount: number; languageCount: number },
    dropout?: Dropout,
  ) {
    this.architecture = architecture
    this.dropout = dropout
    const { width, layers } = architecture
    const table = (rows: number): Tensor => this.parameters.declare([rows, width], width ** -0.5)
    const matrix = (from: number, to: number): Tensor =>
      this.parameters.declare([from, to], (3 * from) ** -0.5)
    const attention = (): Attention => ({
      query: matrix(width, width),
      key: matrix(width, width),
      value: matrix(width, width),
      output: matrix(width, width),
    })
    const feedForward = (): FeedForward => ({
      widen: this.parameters.declare([2 * width, width], (3 * width) ** -0.5),
      narrow: matrix(2 * width, width),
    })
    this.encoder = Array.from({ length: layers }, () => ({ own: attention(), feedForward: feedForward() }))
    this.decoder = Array.from({ length: layers }, () => ({
      own: attention(),
      cross: attention(),
      feedForward: feedForward(),
    }))
    const [query, key] = [matrix(width, width), matrix(width, width)]
    this.squares = { count: this.parameters.size / width ** 2, width }
    this.pointer = { query, key, gate: matrix(width, 1) }
    this.tables = {
      tokens: table(vocabulary.tokenCount),
      languages: table(vocabulary.languageCount),
      positions: table(maxWordLength + 1),
      remaining: table(maxWordLength + 1),
    }
    this.outputGain = this.parameters.declare([width], 0)
  }

  /** Reads the sources, and gives each layer of the decoder its view of them, and then the pointer. */
  encode(): Memory[] {
    const mask = maskInput('sourceMask')
    const tokens = indexInput('sourceTokens')
    let state = this.embed({
      tokens,
      languages: indexInput('sourceLanguages'),
      positions: indexInput('sourcePositions'),
      remaining: indexInput('sourceRemaining'),
    })
    for (const { own, feedForward } of this.encoder) {
      state = this.residual(state, (normal) =>
        this.attend(own, normal, this.remember(own, normal, mask), mask),
      )
      state = this.residual(state, (normal) => this.transform(feedForward, normal))
    }
    const encoded = normalize(state)
    const originals = {
      keys: this.byHead(matmul(encoded, this.pointer.key), mask, 1),
      values: this.byHead(gather(this.tables.tokens, tokens), mask, 1),
    }
    return [...this.decoder.map(({ cross }) => this.remember(cross, encoded, mask)), originals]
  }

  /**
   * The log-probabilities of the token that follows each target place. Given the `past` of an earlier run,
   * the targets continue it, and `written` is the past for the next.
   */
  decode(source: readonly Memory[], past: readonly Memory[] = []): { next: Tensor; written: Memory[] } {
    const [ownMask, crossMask] = [maskInput('targetMask'), maskInput('crossMask')]
    const written: Memory[] = []
    let state = this.embed({
      tokens: indexInput('targetTokens'),
      languages: indexInput('targetLanguages'),
      positions: indexInput('targetPositions'),
    })
    this.decoder.forEach(({ own, cross, feedForward }, layer) => {
      state = this.residual(state, (normal) => {
        const memory = extend(past[layer], this.remember(own, normal, ownMask))
        written.push(memory)
        return this.attend(own, normal, memory, ownMask)
      })
      state = this.residual(state, (normal) => this.attend(cross, normal, source[layer] as Memory, crossMask))
      state = this.residual(state, (normal) => this.transform(feedForward, normal))
    })
    const normal = normalize(state)
    const final = add(normal, this.copy(normal, source.at(-1) as Memory, crossMask))
    const outputs = multiply(this.tables.tokens, add(this.outputGain, 1))
    return { next: logSoftmax(matmul(final, outputs, { transposeRight: true })), written }
  }

  /**
   * Points at source tokens and passes on their bare embeddings (after Nguyen & Chiang 2018). The network writes
   * with the table that it reads with, so this favours leaving a segment unchanged, even one seldom seen.
   */
  private copy(state: Tensor, { keys, values }: Memory, mask: Tensor): Tensor {
    const { width } = this.architecture
    const queries = this.byHead(matmul(state, multiply(this.pointer.query, width ** -0.5)), mask, 1)
    const pointed = matmul(softmax(add(matmul(queries, keys, { transposeRight: true }), mask)), values)
    const strength = multiply(sigmoid(matmul(state, this.pointer.gate)), 2 * Math.sqrt(width))
    return multiply(reshape(pointed, state.shape), strength)
  }

  private embed(indices: Partial<Record<Table, Tensor>>): Tensor {
    const scale = Math.sqrt(this.architecture.width) / 2
    const parts = Object.entries(indices).map(([table, rows]) =>
      gather(multiply(this.tables[table as Table], scale), rows),
    )
    return this.drop(parts.reduce((total, part) => add(total, part)))
  }

  private residual(state: Tensor, block: (normal: Tensor) => Tensor): Tensor {
    return add(state, this.drop(block(normalize(state))))
  }

  private drop(state: Tensor): Tensor {
    return this.dropout?.apply(state) ?? state
  }

  private transform({ widen, narrow }: FeedForward, state: Tensor): Tensor {
    return matmul(relu(matmul(state, widen, { transposeRight: true })), narrow)
  }

  private remember({ key, value }: Attention, state: Tensor, mask: Tensor): Memory {
    return { keys: this.byHead(matmul(state, key), mask), values: this.byHead(matmul(state, value), mask) }
  }

  private attend(
    { query, output }: Attention,
    state: Tensor,
    { keys, values }: Memory,
    mask: Tensor,
  ): Tensor {
    const { width, heads } = this.architecture
    const queries = this.byHead(matmul(state, multiply(query, (width / heads) ** -0.5)), mask)
    const attention = softmax(add(matmul(queries, keys, { transposeRight: true }), mask))
    return matmul(reshape(transpose(matmul(attention, values), [0, 2, 1, 3]), state.shape), output)
  }

  private byHead(state: Tensor, mask: Tensor, heads = this.architecture.heads): Tensor {
    const { width } = this.architecture
    return transpose(reshape(state, [mask.length(0), mask.length(2), heads, width / heads]), [0, 2, 1, 3])
  }
}

function indexInput(name: string): Tensor {
  return input(name, [null], 'int32')
}

function maskInput(name: string): Tensor {
  return input(name, [null, 1, null, null])
}
