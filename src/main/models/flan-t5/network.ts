import { type Memory, hidden } from '../../graph/attention.ts'
import type { Dropout } from '../../graph/dropout.ts'
import {
  add,
  concat,
  gather,
  logSoftmax,
  matmul,
  multiply,
  reshape,
  softmax,
  transpose,
} from '../../graph/operations.ts'
import { constant, input, type Tensor } from '../../graph/tensor.ts'
import { gelu, Grid, rmsNormalize } from './layers.ts'
import { embeddings, head, type Config } from './pretrained.ts'

/** No prompt, and no word that is learned from, has more tokens. */
export const maxTokens = 512

/** The names of the two low-rank factors whose product is added to a matrix (Hu et al. 2022). */
export function adapterOf(name: string): { down: string; up: string } {
  return { down: `${name}.down`, up: `${name}.up` }
}

/**
 * T5 version 1.1 (Raffel et al. 2020; Shazeer 2020), which Flan-T5 is. Its weights have the names that they have in
 * the published files, and may include adapters. Its other inputs are those of `layout.ts`.
 */
export class T5 {
  private readonly config: Config
  private readonly weights: Readonly<Record<string, Tensor>>
  private readonly dropout: Dropout | undefined
  private readonly grids: Record<'source' | 'target' | 'written', Grid>

  constructor(config: Config, weights: Readonly<Record<string, Tensor>>, dropout?: Dropout) {
    this.config = config
    this.weights = weights
    this.dropout = dropout
    const grid = (name: string): Grid => new Grid(name, config.num_heads, config.d_kv)
    this.grids = { source: grid('source'), target: grid('target'), written: grid('written') }
  }

  /** Reads the prompts, and gives each layer of the decoder its view of them, spread over the grid. */
  encode(): Memory[] {
    const { source } = this.grids
    const bias = this.positionBias('encoder', 'source')
    let state = this.embed('source')
    for (let block = 0; block < this.config.num_layers; block++) {
      const layer = `encoder.block.${block}.layer`
      state = this.residual(`${layer}.0`, state, (normal) => {
        const name = `${layer}.0.SelfAttention`
        return this.attend(name, normal, source, spread(source, this.remember(name, normal)), bias)
      })
      state = this.feedForward(`${layer}.1`, state)
    }
    const encoded = this.drop(this.normalize('encoder.final_layer_norm', state))
    return Array.from({ length: this.config.num_decoder_layers }, (_, block) =>
      spread(source, this.remember(`decoder.block.${block}.layer.1.EncDecAttention`, encoded)),
    )
  }

  /**
   * The log-probabilities, over the rows of the output layer, of the token after each target place. `past` has
   * a row for each earlier place, and `written` has the rows to append to it.
   */
  decode(source: readonly Memory[], past: readonly Memory[] = []): { next: Tensor; written: Memory[] } {
    const { target } = this.grids
    const bias = this.positionBias('decoder', 'target')
    const mask = input('source.mask', [null, 1, null])
    const written: Memory[] = []
    let state = this.embed('target')
    source.forEach((prompt, block) => {
      const layer = `decoder.block.${block}.layer`
      state = this.residual(`${layer}.0`, state, (normal) => {
        const name = `${layer}.0.SelfAttention`
        const fresh = this.remember(name, normal)
        written.push(fresh)
        return this.attend(name, normal, target, spread(this.grids.written, append(past[block], fresh)), bias)
      })
      state = this.residual(`${layer}.1`, state, (normal) =>
        this.attend(`${layer}.1.EncDecAttention`, normal, target, prompt, mask),
      )
      state = this.feedForward(`${layer}.2`, state)
    })
    const final = this.drop(this.normalize('decoder.final_layer_norm', state))
    return { next: logSoftmax(matmul(final, this.weight(head), { transposeRight: true })), written }
  }

  private embed(side: string): Tensor {
    return this.drop(gather(this.weight(embeddings), input(`${side}.tokens`, [null], 'int32')))
  }

  /** The first block's table serves all blocks. One more bucket hides a key. */
  private positionBias(stack: string, side: string): Tensor {
    const heads = this.config.num_heads
    const learned = this.weight(`${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`)
    const table = concat([learned, constant(new Float32Array(heads).fill(hidden), [1, heads])], 0)
    const buckets = input(`${side}.buckets`, [null, null, null], 'int32')
    return reshape(transpose(gather(table, reshape(buckets, [-1])), [1, 0]), [heads, ...buckets.shape])
  }

  private residual(layer: string, state: Tensor, change: (normal: Tensor) => Tensor): Tensor {
    return add(state, this.drop(change(this.normalize(`${layer}.layer_norm`, state))))
  }

  private feedForward(layer: string, state: Tensor): Tensor {
    const name = `${layer}.DenseReluDense`
    return this.residual(layer, state, (normal) => {
      const gated = multiply(gelu(this.project(`${name}.wi_0`, normal)), this.project(`${name}.wi_1`, normal))
      return this.project(`${name}.wo`, this.drop(gated))
    })
  }

  private remember(name: string, rows: Tensor): Memory {
    return { keys: this.project(`${name}.k`, rows), values: this.project(`${name}.v`, rows) }
  }

  /** T5 does not scale its scores. */
  private attend(name: string, rows: Tensor, grid: Grid, { keys, values }: Memory, bias: Tensor): Tensor {
    const queries = grid.spread(this.project(`${name}.q`, rows))
    let shares = softmax(add(matmul(queries, keys, { transposeRight: true }), bias))
    if (this.dropout) {
      const dropped = this.dropout.apply(reshape(shares, [-1, shares.length(-1)]), { widest: maxTokens })
      shares = reshape(dropped, shares.shape)
    }
    return this.project(`${name}.o`, grid.collect(matmul(shares, values)))
  }

  private normalize(name: string, rows: Tensor): Tensor {
    return multiply(rmsNormalize(rows, this.config.layer_norm_epsilon), this.weight(`${name}.weight`))
  }

  private project(name: string, rows: Tensor): Tensor {
    const by = (matrix: string, left: Tensor): Tensor =>
      matmul(left, this.weight(matrix), { transposeRight: true })
    const { down, up } = adapterOf(`${name}.weight`)
    const product = by(`${name}.weight`, rows)
    return up in this.weights ? add(product, by(up, by(down, rows))) : product
  }

  private drop(rows: Tensor): Tensor {
    return this.dropout?.apply(rows) ?? rows
  }

  private weight(name: string): Tensor {
    const tensor = this.weights[name]
    if (!tensor) throw new RangeError(`There is no tensor ${name}`)
    return tensor
  }
}

function spread(grid: Grid, { keys, values }: Memory): Memory {
  return { keys: grid.spread(keys), values: grid.spread(values) }
}

function append(past: Memory | undefined, fresh: Memory): Memory {
  if (!past) return fresh
  return { keys: concat([past.keys, fresh.keys], 0), values: concat([past.values, fresh.values], 0) }
}
