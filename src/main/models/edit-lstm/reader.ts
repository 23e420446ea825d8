import { pullBack } from '../../graph/gradients.ts'
import { lstmStep } from '../../graph/lstm.ts'
import { add, gather, matmul, multiply, reshape, softmax } from '../../graph/operations.ts'
import { type Device, type Feeds, scalar, Session, type Values, vector } from '../../graph/session.ts'
import { input, type Tensor } from '../../graph/tensor.ts'
import type { Level, Trie } from './trie.ts'

const weightNames = ['embeddings', 'incoming', 'recurrent', 'bias', 'heads'] as const

/** An LSTM, with the embeddings that it reads and the two heads, side by side, that read its states. */
export type ReaderWeights = Record<(typeof weightNames)[number], Values<Float32Array>>

export interface Reading {
  /** For each node, the softmax of either head's logits. */
  factors: Float32Array
  /** Adds to `gradient` the weights' gradient, given that of each node's logits. */
  backpropagate(ofLogits: Float32Array, gradient: ReaderWeights): Promise<void>
}

type State = Record<'hidden' | 'cell', Values<Float32Array>>
type Forward = 'next.hidden' | 'next.cell' | 'factors'
type Backward = `of.${keyof ReaderWeights | keyof State}`

/** No factor is smaller, so that no edit is impossible. */
const leastFactor = 1e-20

/** Runs any LSTM of one width over a trie, a level at a time, so that no state is computed twice and none is padding. */
export class Reader {
  private readonly width: number
  private readonly forward: Session<Forward>
  private readonly backward: Session<Backward>

  private constructor(width: number, forward: Session<Forward>, backward: Session<Backward>) {
    this.width = width
    this.forward = forward
    this.backward = backward
  }

  static async open(width: number, device: Device): Promise<Reader> {
    const { forward, backward } = graphs(width)
    return new Reader(width, await Session.open(forward, device), await Session.open(backward, device))
  }

  /** The heads read `share` times each state. */
  async read(weights: ReaderWeights, share: number, { size, levels }: Trie): Promise<Reading> {
    const { width } = this
    const outcomes = weights.heads.shape[1]!
    const zeros = (rows: number): Values<Float32Array> => ({
      data: new Float32Array(rows * width),
      shape: [rows, width],
    })
    const states: State[] = [{ hidden: zeros(1), cell: zeros(1) }]
    const feeds = ({ parents, tokens }: Level, depth: number): Feeds => ({
      ...weights,
      ...states[depth],
      share: scalar(share),
      parents: vector(parents),
      tokens: vector(tokens),
    })

    const factors = new Float32Array(size * outcomes)
    for (const [depth, level] of levels.entries()) {
      const results = await this.forward.run(feeds(level, depth))
      factors.set(results.factors.data, level.first * outcomes)
      states.push({ hidden: results['next.hidden'], cell: results['next.cell'] })
    }

    const backpropagate: Reading['backpropagate'] = async (ofLogits, gradient) => {
      let later: State | undefined
      for (const [depth, level] of [...levels.entries()].reverse()) {
        const rows = level.parents.length
        const data = ofLogits.subarray(level.first * outcomes, (level.first + rows) * outcomes)
        const results = await this.backward.run({
          ...feeds(level, depth),
          'later.logits': { data, shape: [rows, outcomes] },
          'later.hidden': later?.hidden ?? zeros(rows),
          'later.cell': later?.cell ?? zeros(rows),
        })
        for (const name of weightNames) {
          const part = results[`of.${name}`].data
          addInto(gradient[name].data, 0, part, 0, part.length)
        }
        const toParents = (name: keyof State): Values<Float32Array> => {
          const totals = zeros(states[depth]![name].shape[0]!)
          const { data: shares } = results[`of.${name}`]
          level.parents.forEach((parent, row) =>
            addInto(totals.data, parent * width, shares, row * width, width),
          )
          return totals
        }
        later = { hidden: toParents('hidden'), cell: toParents('cell') }
      }
    }
    return { factors, backpropagate }
  }
}

export function addInto(
  totals: Float32Array,
  to: number,
  parts: Float32Array,
  from: number,
  length: number,
): void {
  for (let index = 0; index < length; index++) totals[to + index]! += parts[from + index]!
}

/** One level, and its derivative. */
function graphs(width: number): { forward: Record<Forward, Tensor>; backward: Record<Backward, Tensor> } {
  const weights = {
    embeddings: input('embeddings', [null, width]),
    incoming: input('incoming', [width, 4 * width]),
    recurrent: input('recurrent', [width, 4 * width]),
    bias: input('bias', [4 * width]),
    heads: input('heads', [width, null]),
  }
  const parents = input('parents', [null], 'int32')
  const before = {
    hidden: gather(input('hidden', [null, width]), parents),
    cell: gather(input('cell', [null, width]), parents),
  }
  const byToken = add(matmul(weights.embeddings, weights.incoming), weights.bias)
  const next = lstmStep(weights.recurrent, gather(byToken, input('tokens', [null], 'int32')), before)
  const logits = matmul(next.hidden, multiply(weights.heads, input('share', [])))
  const factors = add(softmax(reshape(logits, [logits.length(0), 2, -1])), leastFactor)

  const variables = Object.entries({ ...weights, ...before })
  const gradients = pullBack(
    Object.entries({ ...next, logits }).map(([name, output]) => ({
      output,
      gradient: input(`later.${name}`, [null, name === 'logits' ? null : width]),
    })),
    variables.map(([, tensor]) => tensor),
  )
  return {
    forward: { 'next.hidden': next.hidden, 'next.cell': next.cell, factors },
    backward: Object.fromEntries(
      variables.map(([name], index) => [`of.${name}`, gradients[index]]),
    ) as Record<Backward, Tensor>,
  }
}
