import { memoryInputs, memoryOutputs } from '../../graph/attention.ts'
import type { Dropout } from '../../graph/dropout.ts'
import { multiply, oneHot, reshape, sum } from '../../graph/operations.ts'
import { Session, vector, type Device, type Values } from '../../graph/session.ts'
import { input, type Tensor } from '../../graph/tensor.ts'
import type { Network, Runner } from '../seq2seq/network.ts'
import { sourceFeeds, targetFeeds } from './layout.ts'
import type { Design, Shape } from './shape.ts'
import { Transformer } from './transformer.ts'

/** A Transformer as training and decoding see it. One graph serves batches of every length. */
export function networkOf(
  design: Design,
  shape: Shape,
  vocabulary: { tokenCount: number; languageCount: number },
): Network {
  const transformer = new Transformer(design, shape, vocabulary)
  return {
    parameters: transformer.parameters,
    batch(examples) {
      const tokens = examples.reduce((total, { target }) => total + target.length + 1, 0)
      const share = 1 / (design.authors === 'kim' ? tokens : examples.length)
      return { ...sourceFeeds(examples, design), ...targetFeeds(examples, share) }
    },
    loss: (dropout) => multiply(sum(likelihoods(transformer, dropout)), -1),
    open: (device) => openRunner(transformer, design, shape, device),
  }
}

/** For each target place, the log-probability of the expected token times its share. */
function likelihoods(transformer: Transformer, dropout?: Dropout): Tensor {
  const { next } = transformer.decode(transformer.encode(dropout), { dropout })
  const expected = oneHot(input('expected', [null], 'int32'), next.length(1))
  return multiply(sum(multiply(next, expected), [1]), input('shares', [null, 1]))
}

async function openRunner(
  transformer: Transformer,
  design: Design,
  { width, heads, decoderLayers }: Shape,
  device: Device,
): Promise<Runner> {
  const shapes = Array.from({ length: decoderLayers }, () => [null, heads, null, width / heads])
  const past = memoryInputs('past', shapes)
  const pastNames = Object.keys(memoryOutputs('past', past))
  const { next, written } = transformer.decode(memoryInputs('source', shapes), { past })
  const scorer = await Session.open({ scores: reshape(likelihoods(transformer), [-1]) }, device)
  const encoder = await Session.open(memoryOutputs('source', transformer.encode()), device)
  const decoder = await Session.open<string>({ next, ...memoryOutputs('next.past', written) }, device)

  return {
    async score(weights, examples) {
      const feeds = {
        ...sourceFeeds(examples, design),
        ...targetFeeds(examples, 1),
        weights: vector(weights),
      }
      const { data } = (await scorer.run(feeds)).scores
      const length = data.length / examples.length
      return examples.map((_, index) =>
        data.subarray(index * length, (index + 1) * length).reduce((total, score) => total + score, 0),
      )
    },
    async start(weights, prompts, slotsEach) {
      const read = { ...sourceFeeds(prompts, design), weights: vector(weights) }
      const source = await encoder.run(read)
      const nothing = {
        data: new Float32Array(),
        shape: [prompts.length * slotsEach, heads, 0, width / heads],
      }
      let results: Record<string, Values<Float32Array>> = {}
      let position = 0
      return async (tokens, parents) => {
        const kept = pastNames.map((name) => [name, inherit(results[`next.${name}`] ?? nothing, parents)])
        results = await decoder.run({
          ...read,
          ...source,
          ...Object.fromEntries(kept),
          targetTokens: vector(tokens),
          targetPositions: vector(new Int32Array(tokens.length).fill(position++)),
        })
        return (results.next as Values<Float32Array>).data
      }
    },
  }
}

/** Gives each slot its parent's past. */
function inherit({ data, shape }: Values<Float32Array>, parents: Int32Array): Values<Float32Array> {
  const size = data.length / parents.length
  const inherited = new Float32Array(data.length)
  parents.forEach((parent, slot) =>
    inherited.set(data.subarray(parent * size, (parent + 1) * size), slot * size),
  )
  return { data: inherited, shape }
}
