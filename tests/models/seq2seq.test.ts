import { describe, expect, it } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { drawBatches } from '../../src/main/models/seq2seq/batches.ts'
import { examplesOf } from '../../src/main/models/seq2seq/examples.ts'
import { fit, rateAt } from '../../src/main/models/seq2seq/fit.ts'
import { vocabularyOf } from '../../src/main/models/seq2seq/tokens.ts'
import { greedySearch, Decoder, lengthLimit } from '../../src/main/models/seq2seq/decoder.ts'
import { networkOf } from '../../src/main/models/transformers/network.ts'

const reflex = (language: number, word: string) => ({ language, segments: [...word] })
const sets = [
  { protoform: [...'pa'], reflexes: [reflex(9, 'fa'), reflex(4, 'ba'), reflex(9, 'ha')] },
  { protoform: [...'ti'], reflexes: [reflex(4, 'di'), reflex(9, '-')] },
  { protoform: null, reflexes: [reflex(4, 'gu')] },
]
const vocabulary = vocabularyOf(sets)
const spell = (tokens: readonly number[]) => vocabulary.word(tokens).join('')
const spelled = (task: 'reconstruction' | 'prediction') =>
  examplesOf(task, sets, vocabulary).map(
    ({ source, target }) => `${source.map(({ tokens }) => spell(tokens)).join(' ')} > ${spell(target)}`,
  )

describe('examples', () => {
  it('reconstruct from main forms in one order, placeholders included', () => {
    expect(spelled('reconstruction')).toEqual(['ba fa > pa', 'di - > ti'])
  })

  it('predict main forms, but no placeholder', () => {
    expect(spelled('prediction')).toEqual(['pa > fa', 'pa > ba', 'ti > di'])
  })

  it('come once in an epoch, in batches of similar length', () => {
    const examples = Array.from({ length: 40 }, (_, index) => ({
      source: [{ language: 1, tokens: Array<number>(1 + (index % 4)).fill(8) }],
      language: 3,
      target: [index],
    }))
    const batches = drawBatches(examples, 10, new Random(1))
    expect(new Set(batches.flat())).toEqual(new Set(examples))
    expect(batches.map((batch) => new Set(batch.map(({ source }) => source[0]?.tokens.length)).size)).toEqual(
      [1, 1, 1, 1],
    )
  })
})

it('raises the learning rate evenly, and lowers it to a millionth', () => {
  const rates = [0, 1, 2, 6, 10].map((epoch) =>
    rateAt(epoch, { epochs: 10, warmupEpochs: 2, learningRate: 0.01 }),
  )
  expect(rates).toEqual([0, 0.005, 0.01, 0.0050005, 1e-6].map((rate) => expect.closeTo(rate, 10)))
})

it('decodes greedily to a word that is neither empty nor too long', async () => {
  const advance = async () => Float32Array.of(-1, -3, -2, -3, -1, -2)
  expect(await greedySearch(advance, [3, 3], 1)).toEqual([
    [{ tokens: [2], logProbability: -3 }],
    [{ tokens: [1, 1, 1], logProbability: -6 }],
  ])
})

it('keeps the epoch with the fewest edits on the dev sets', async () => {
  const shape = { width: 8, heads: 1, feedForward: 8, encoderLayers: 1, decoderLayers: 1 }
  const network = networkOf({ authors: 'kim', reads: 'daughters' }, shape, vocabulary)
  const runner = await network.open('cpu')
  const examples = examplesOf('reconstruction', sets, vocabulary)
  const validated: Float32Array[] = []
  const decoderOf = (weights: Float32Array) => {
    const decoder = new Decoder(runner, { vocabulary, weights, maxLength: () => 5 })
    const right = validated.push(weights) === 2
    decoder.write = async () =>
      examples.map(({ target }) => [{ tokens: right ? target : [], logProbability: 0 }])
    return decoder
  }
  const adam = { betas: [0.9, 0.999], epsilon: 1e-8, weightDecay: 0 } as const
  const schedule = { ...adam, epochs: 3, warmupEpochs: 0, learningRate: 0.01, batchSize: 2, dropout: 0 }
  const weights = await fit(
    {
      name: 'toy',
      network,
      shape,
      schedule,
      examples,
      dev: examples,
      sets: 2,
      seed: 1,
      device: 'cpu',
    },
    decoderOf,
    { progress() {}, curve() {}, note() {} },
  )
  expect(validated.map((each) => each === weights)).toEqual([false, true, false])
})

it('lets a network write a word as long as those that it reads, though it learned only short ones', () => {
  const limits = [3, 30, 48].map((length) =>
    lengthLimit(15)({ language: 1, source: [{ language: 3, tokens: Array(length).fill(9) }] }),
  )
  expect(limits).toEqual([15, 34, 48])
})
