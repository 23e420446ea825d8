import { maxWordLength } from '../../../core/training/word-length.ts'
import type { Squares } from '../../graph/adam.ts'
import { extend, type Memory } from '../../graph/attention.ts'
import type { Dropout } from '../../graph/dropout.ts'
import { Grid } from '../../graph/grid.ts'
import {
  add,
  fixed,
  gather,
  matmul,
  multiply,
  normalize,
  relu,
  sigmoid,
  softmax,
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
/** How places lie in the rows of an attention layer, and what each may see there. */
type View = { grid: Grid; mask: Tensor }
type FeedForward = Record<'widen' | 'narrow', Tensor>

/**
 * A pre-norm encoder-decoder (Vaswani et al. 2017; Xiong et al. 2020) for every direction: each token carries its
 * language, and its position restarts with each word (Kim et al. 2023). The inputs are those of `layOut`.
 * Activations are matrices with a row for each place; only attention knows the batch's rows and their padding.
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
    const view = viewInput('source')
    const tokens = gather(this.tables.tokens, indexInput('sourceTokens'))
    let state = this.embed(tokens, {
      languages: indexInput('sourceLanguages'),
      positions: indexInput('sourcePositions'),
      remaining: indexInput('sourceRemaining'),
    })
    for (const { own, feedForward } of this.encoder) {
      state = this.residual(state, (normal) =>
        this.attend(own, normal, this.remember(own, normal, view), view),
      )
      state = this.residual(state, (normal) => this.transform(feedForward, normal))
    }
    const encoded = normalize(state)
    // The pointer's two matrices act as one, on the sources.
    const query = multiply(this.pointer.query, this.architecture.width ** -0.5)
    const both = matmul(this.pointer.key, query, { transposeRight: true })
    const originals = {
      keys: view.grid.spread(matmul(encoded, both), 1),
      values: view.grid.spread(tokens, 1),
    }
    return [...this.decoder.map(({ cross }) => this.remember(cross, encoded, view)), originals]
  }

  /**
   * The logits of the token that follows each target place. Given the `past` of an earlier run,
   * the targets continue it, and `written` is the past for the next.
   */
  decode(source: readonly Memory[], past: readonly Memory[] = []): { logits: Tensor; written: Memory[] } {
    const [ownView, crossView] = [viewInput('target'), viewInput('cross')]
    const written: Memory[] = []
    let state = this.embed(gather(this.tables.tokens, indexInput('targetTokens')), {
      languages: indexInput('targetLanguages'),
      positions: indexInput('targetPositions'),
    })
    this.decoder.forEach(({ own, cross, feedForward }, layer) => {
      state = this.residual(state, (normal) => {
        const memory = extend(past[layer], this.remember(own, normal, ownView))
        written.push(memory)
        return this.attend(own, normal, memory, ownView)
      })
      state = this.residual(state, (normal) => this.attend(cross, normal, source[layer] as Memory, crossView))
      state = this.residual(state, (normal) => this.transform(feedForward, normal))
    })
    const normal = normalize(state)
    const final = add(normal, this.copy(normal, source.at(-1) as Memory, crossView))
    const outputs = multiply(this.tables.tokens, add(this.outputGain, 1))
    return { logits: matmul(final, outputs, { transposeRight: true }), written }
  }

  /**
   * Points at source tokens and passes on their bare embeddings (after Nguyen & Chiang 2018). The network writes
   * with the table that it reads with, so this favours leaving a segment unchanged, even one seldom seen.
   */
  private copy(state: Tensor, originals: Memory, view: View): Tensor {
    const strength = multiply(
      sigmoid(matmul(state, this.pointer.gate)),
      2 * Math.sqrt(this.architecture.width),
    )
    return multiply(mix(state, originals, view), strength)
  }

  private embed(tokens: Tensor, indices: Partial<Record<Table, Tensor>>): Tensor {
    const parts = Object.entries(indices).map(([table, rows]) => gather(this.tables[table as Table], rows))
    const total = parts.reduce((earlier, part) => add(earlier, part), tokens)
    return this.drop(multiply(total, Math.sqrt(this.architecture.width) / 2))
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

  private remember({ key, value }: Attention, state: Tensor, { grid }: View): Memory {
    const { heads } = this.architecture
    return { keys: grid.spread(matmul(state, key), heads), values: grid.spread(matmul(state, value), heads) }
  }

  private attend({ query, output }: Attention, state: Tensor, memory: Memory, view: View): Tensor {
    const { width, heads } = this.architecture
    return matmul(mix(matmul(state, multiply(query, (width / heads) ** -0.5)), memory, view), output)
  }
}

/** The mean of the values, weighted by how well their keys match each query. */
function mix(queries: Tensor, { keys, values }: Memory, { grid, mask }: View): Tensor {
  const scores = matmul(grid.spread(queries, fixed(keys.length(1))), keys, { transposeRight: true })
  return grid.collect(matmul(softmax(add(scores, mask)), values))
}

function indexInput(name: string): Tensor {
  return input(name, [null], 'int32')
}

function viewInput(name: string): View {
  return { grid: new Grid(name), mask: input(`${name}Mask`, [null, 1, null, null]) }
}
