import type { Random } from '../../../core/math/random.ts'
import type { Dropout } from '../../graph/dropout.ts'
import { squaredNorm } from '../../graph/large-adam.ts'
import { add, matmul, multiply, oneHot, sum } from '../../graph/operations.ts'
import type { NamedValues } from '../../graph/safetensors.ts'
import { scalar, Session, vector, type Feeds, type Values } from '../../graph/session.ts'
import { constant, input, type Tensor } from '../../graph/tensor.ts'
import { placesOf, sourceFeeds, targetFeeds, type Example } from './layout.ts'
import { adapterOf, T5 } from './network.ts'
import { embeddings, head, marks, type Pretrained } from './pretrained.ts'

/** What a fine-tune may change. */
export interface Scope {
  /** The rank of the adapters, or 0 to tune every weight. */
  rank: number
  /** The tokens of the training examples. The embeddings of the others would get no gradient. */
  inputs: readonly number[]
  /** The tokens that the output layer keeps: the end mark first, and the unknown mark among them. */
  outputs: readonly number[]
}

const isProjection = (name: string): boolean => /\.([qkvo]|wi_0|wi_1|wo)\.weight$/.test(name)

/** Finds a token's row in an output layer that keeps `outputs`. */
export function outputRows(outputs: readonly number[]): (token: number) => number {
  const rows = new Map(outputs.map((token, row) => [token, row]))
  return (token) => rows.get(token) ?? (rows.get(marks.unknown) as number)
}

/**
 * The weights that are tuned, and how they join the pretrained ones. With adapters, the projections are frozen;
 * the small tensors are tuned either way.
 */
export class Tuning {
  /** The shape of each tuned tensor. */
  readonly shapes: ReadonlyMap<string, readonly number[]>
  private readonly pretrained: Pretrained
  private readonly scope: Scope
  private readonly frozen: string[]
  private readonly inputRows: Map<number, number>
  private readonly outputRow: (token: number) => number

  constructor(pretrained: Pretrained, scope: Scope) {
    const { config, tensors } = pretrained
    const names = tensors.names.filter((name) => /\.block\.|layer_norm/.test(name))
    this.pretrained = pretrained
    this.scope = scope
    this.frozen = scope.rank > 0 ? names.filter(isProjection) : []
    this.inputRows = new Map(scope.inputs.map((token, row) => [token, row]))
    this.outputRow = outputRows(scope.outputs)
    this.shapes = new Map([
      [embeddings, [scope.inputs.length, config.d_model]],
      [head, [scope.outputs.length, config.d_model]],
      ...names.flatMap((name): [string, readonly number[]][] => {
        const shape = tensors.shapeOf(name)
        if (!this.frozen.includes(name)) return [[name, shape]]
        const { down, up } = adapterOf(name)
        return [
          [down, shape.with(0, scope.rank)],
          [up, shape.with(1, scope.rank)],
        ]
      }),
    ])
  }

  /** Whether these are tuned weights of this scope. */
  fits(tuned: NamedValues): boolean {
    return (
      Object.keys(tuned).length === this.shapes.size &&
      [...this.shapes].every(([name, shape]) => tuned[name]?.shape.join() === shape.join())
    )
  }

  /** Tuned weights that leave the pretrained model as it is. */
  initial(random: Random): NamedValues {
    const { tensors } = this.pretrained
    const kept: Record<string, readonly number[]> = {
      [embeddings]: this.scope.inputs,
      [head]: this.scope.outputs,
    }
    const start = (name: string, [height = 0, width = 0]: readonly number[]): Float32Array => {
      if (name.endsWith('.up')) return new Float32Array(height * width)
      if (name.endsWith('.down'))
        return new Float32Array(height * width).map(() => (2 * random.next() - 1) * Math.sqrt(3 / width))
      const { data } = tensors.read(name)
      if (!kept[name]) return data
      const rows = new Float32Array(height * width)
      kept[name].forEach((token, row) => rows.set(rowOf(data, token, width), row * width))
      return rows
    }
    return Object.fromEntries(
      [...this.shapes].map(([name, shape]) => [name, { data: start(name, shape), shape }]),
    )
  }

  /**
   * The scale of each tuned tensor. T5's tensors differ in size several hundredfold, because Adafactor (Shazeer &
   * Stern 2018) trained each in steps relative to its own; one plain rate is too fast for some and too slow for others.
   */
  scales(initial: NamedValues): Record<string, number> {
    const size = ({ data }: Values<Float32Array>): number => Math.sqrt(squaredNorm(data) / data.length)
    const scales = Object.fromEntries(Object.entries(initial).map(([name, values]) => [name, size(values)]))
    for (const name of this.frozen) {
      const matrix = this.pretrained.tensors.read(name)
      // At this size the adapter's product would be as large as the matrix.
      scales[adapterOf(name).up] = size(matrix) * Math.sqrt((matrix.shape[1] as number) / this.scope.rank)
    }
    return scales
  }

  /** The cross-entropy of a batch. Frozen matrices are constants, which the runtime packs once. */
  problem(dropout?: Dropout): { loss: Tensor; variables: Record<string, Tensor> } {
    const { config, tensors } = this.pretrained
    const variables = Object.fromEntries([...this.shapes].map(([name, shape]) => [name, input(name, shape)]))
    const constants = this.frozen.map((name) => [
      name,
      constant(tensors.read(name).data, tensors.shapeOf(name)),
    ])
    const network = new T5(config, { ...variables, ...Object.fromEntries(constants) }, dropout)
    const { next } = network.decode(network.encode())
    const right = oneHot(input('answers', [null], 'int32'), this.scope.outputs.length)
    return { loss: multiply(sum(multiply(next, right)), input('share', [])), variables }
  }

  /** The inputs of `problem` for some of the examples of a batch. Its loss is a mean over the batch's answers. */
  feeds(part: readonly Example[], batch: readonly Example[] = part): Feeds {
    const { config } = this.pretrained
    const row = (token: number): number => this.inputRows.get(token) as number
    const answersOf = (examples: readonly Example[]): number[] =>
      examples.flatMap(({ targets }) => targets.flatMap((target) => [...target, marks.end]))
    const places = placesOf(part).map((place) => ({ ...place, token: row(place.token) }))
    const sources = part.map(({ source }) => source.map(row))
    return {
      ...sourceFeeds(sources, config),
      ...targetFeeds(places, 0, part.length, config),
      answers: vector(Int32Array.from(answersOf(part), this.outputRow)),
      share: scalar(-1 / answersOf(batch).length),
    }
  }

  /** The weights of the whole tuned model, with no adapters left. It shares what it can with `tuned`. */
  async merge(tuned: NamedValues): Promise<NamedValues> {
    const { config, tensors } = this.pretrained
    const table = tensors.read(embeddings)
    const { data } = tuned[embeddings] as Values<Float32Array>
    this.scope.inputs.forEach((token, row) =>
      table.data.set(rowOf(data, row, config.d_model), token * config.d_model),
    )
    const whole: NamedValues = { ...tuned, [embeddings]: table }

    const matrix = (name: string): Tensor => input(name, [null, null])
    const adapted = add(matrix('frozen'), matmul(matrix('up'), matrix('down')))
    const session = await Session.open({ adapted }, 'cpu')
    for (const name of this.frozen) {
      const { down, up } = adapterOf(name)
      const feeds = { frozen: tensors.read(name), down: tuned[down], up: tuned[up] } as Feeds
      whole[name] = (await session.run(feeds)).adapted
      delete whole[down]
      delete whole[up]
    }
    await session.close()
    return whole
  }
}

function rowOf(matrix: Float32Array, row: number, width: number): Float32Array {
  return matrix.subarray(row * width, (row + 1) * width)
}
