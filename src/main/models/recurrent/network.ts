import type { Random } from '../../../core/math/random.ts'
import type { Dropout } from '../../graph/dropout.ts'
import { add, divide, fixed, multiply, oneHot, sum } from '../../graph/operations.ts'
import { scalar, Session, vector, type Device, type Feeds, type Values } from '../../graph/session.ts'
import { input, type Tensor } from '../../graph/tensor.ts'
import type { Task } from '../seq2seq/examples.ts'
import type { Network, Runner } from '../seq2seq/network.ts'
import type { EncoderDecoder } from './encoder-decoder.ts'
import { bySteps, flat } from './layers.ts'
import { indexInput, laySources, layStep, layTargets } from './layout.ts'

/** Gives an encoder-decoder its loss and its ways to score and write. One graph serves batches of every length. */
export function networkOf(task: Task, model: EncoderDecoder): Network {
  return {
    parameters: model.parameters,
    batch: (examples, random) => ({
      ...laySources(task, examples),
      ...layTargets(examples),
      noise: gaussian(examples.length, model.noiseWidth, random),
      divisor: scalar(-divisor(examples)),
    }),
    loss(dropout) {
      const { places, penalty } = teacherForced(model, dropout)
      const crossEntropy = divide(sum(places), input('divisor', []))
      return penalty ? add(crossEntropy, penalty) : crossEntropy
    },
    open: (device) => runnerOf(task, model, device),
  }

  function divisor(examples: readonly { target: readonly number[] }[]): number {
    if (model.lossFor === 'word') return examples.length
    return examples.reduce((total, { target }) => total + target.length + 1, 0)
  }
}

/** The log-probability of the expected token at each target place, as steps × rows × 1. */
function teacherForced(model: EncoderDecoder, dropout?: Dropout): { places: Tensor; penalty?: Tensor } {
  const encoding = model.encode(dropout)
  const { next } = model.decode(encoding, { dropout, branching: false })
  const expected = oneHot(indexInput('expected'), next.length(1))
  const places = multiply(sum(multiply(next, expected), [1]), input('counted', [null, 1]))
  return { places: bySteps(places, encoding.states[0] as Tensor), penalty: encoding.penalty }
}

async function runnerOf(task: Task, model: EncoderDecoder, device: Device): Promise<Runner> {
  const words = sum(teacherForced(model).places, [0])
  const scorer = await Session.open({ words }, device)

  const { memory, states } = model.encode()
  const encoder = await Session.open({ ...numbered('memory', memory), ...numbered('after', states) }, device)
  const held = {
    memory: memory.map((tensor, index) => input(`memory${index}`, [null, null, fixed(tensor.length(2))])),
    states: states.map((tensor, index) => input(`before${index}`, [null, fixed(tensor.length(1))])),
  }
  const step = model.decode(held, { branching: true })
  const decoder = await Session.open<string>(
    { next: step.next, ...numbered('after', step.states.map(flat)) },
    device,
  )

  return {
    async score(weights, examples) {
      const feeds = { weights: vector(weights), ...laySources(task, examples), ...layTargets(examples) }
      return [...(await scorer.run(feeds)).words.data]
    },
    async start(weights, prompts, width) {
      const given = { weights: vector(weights), ...laySources(task, prompts) }
      const encoded = await encoder.run(given)
      const owners = Int32Array.from({ length: prompts.length * width }, (_, slot) =>
        Math.floor(slot / width),
      )
      const goals = owners.map((owner) => prompts[owner]?.language ?? 0)
      let last = encoded
      return async (tokens, parents) => {
        const rows = last === encoded ? owners : parents
        const before = states.map((_, index) => rowsOf(last[`after${index}`] as Values<Float32Array>, rows))
        const feeds: Feeds = {
          ...given,
          ...encoded,
          ...numbered('before', before),
          ...layStep(tokens, goals),
        }
        last = await decoder.run(feeds)
        return (last.next as Values<Float32Array>).data
      }
    },
  }
}

function numbered<Item>(name: string, items: readonly Item[]): Record<string, Item> {
  return Object.fromEntries(items.map((item, index) => [`${name}${index}`, item]))
}

function rowsOf({ data, shape: [, width = 0] }: Values<Float32Array>, rows: Int32Array): Values {
  const picked = new Float32Array(rows.length * width)
  rows.forEach((row, index) => picked.set(data.subarray(row * width, (row + 1) * width), index * width))
  return { data: picked, shape: [rows.length, width] }
}

/** Draws from the standard normal distribution (Box & Muller 1958). */
function gaussian(rows: number, width: number, random: Random): Values {
  const draw = (): number =>
    Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next())
  return { data: Float32Array.from({ length: rows * width }, draw), shape: [rows, width] }
}
