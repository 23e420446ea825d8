import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { Dropout } from '../../src/main/graph/dropout.ts'
import { gradients } from '../../src/main/graph/gradients.ts'
import { concat, fixed, multiply, reshape } from '../../src/main/graph/operations.ts'
import { Session, vector } from '../../src/main/graph/session.ts'
import { constant, type Tensor } from '../../src/main/graph/tensor.ts'
import type { Advance } from '../../src/main/models/common/beam-search.ts'
import { Vocabulary } from '../../src/main/models/common/vocabulary.ts'
import type { Example, Task } from '../../src/main/models/seq2seq/examples.ts'
import { reserved } from '../../src/main/models/seq2seq/tokens.ts'
import { Decoder } from '../../src/main/models/seq2seq/decoder.ts'
import { AroraGru } from '../../src/main/models/recurrent/arora.ts'
import { MeloniGru, type MeloniArchitecture } from '../../src/main/models/recurrent/meloni.ts'
import { networkOf } from '../../src/main/models/recurrent/network.ts'
import { poolSearch } from '../../src/main/models/recurrent/pool-search.ts'

interface Case {
  name: string
  model: 'meloni' | 'arora'
  task: Task
  shape: MeloniArchitecture
  loss: number
  gradient: number[]
}

/** Written by tests/oracles/recurrent.py. */
const { sizes, examples, cases } = JSON.parse(
  readFileSync(new URL('../fixtures/recurrent.json', import.meta.url), 'utf8'),
) as {
  sizes: { tokenCount: number; languageCount: number }
  examples: Record<Task, Example[]>
  cases: Case[]
}

const wave = (length: number, pace: number) =>
  Float32Array.from({ length }, (_, index) => Math.sin(pace * (index + 1) ** 2))

class FixedFactors extends Dropout {
  override apply(matrix: Tensor) {
    return multiply(matrix, constant(wave(fixed(matrix.length(1)), 1.3).map((value) => 1 + value / 2)))
  }
}

function built({ model, task, shape }: Case) {
  const inner = model === 'meloni' ? new MeloniGru(shape, sizes) : new AroraGru(shape, sizes)
  const weights = wave(inner.parameters.size, 0.37).map((value) => 0.8 * value)
  return { network: networkOf(task, inner), weights, noiseWidth: inner.noiseWidth }
}

async function decoderOf(given: Case, maxLength: number) {
  const { network, weights } = built(given)
  const vocabulary = new Vocabulary(reserved, ['a', 'b', 'c'], [1, 2])
  return new Decoder(await network.open('cpu'), { vocabulary, weights, maxLength: () => maxLength })
}

describe.each(cases)('$name', (given) => {
  const batch = examples[given.task]

  it('has the loss and the gradients of a PyTorch model', async () => {
    const { network, weights, noiseWidth } = built(given)
    const feeds = network.batch(batch, new Random(1))
    const loss = network.loss(new FixedFactors(0, new Random(1)))
    const parts = gradients(loss, network.parameters.tensors).map((part) => reshape(part, [-1]))
    const session = await Session.open({ loss, gradient: concat(parts, 0) }, 'cpu')
    const noise = { data: wave(batch.length * noiseWidth, 0.9), shape: [batch.length, noiseWidth] }
    const found = await session.run({ ...feeds, noise, weights: vector(weights) })

    expect(found.loss.data[0]).toBeCloseTo(given.loss, 4)
    expect(found.gradient.data).toHaveLength(given.gradient.length)
    expect(given.gradient.filter((slope) => Math.abs(slope) > 1e-4).length).toBeGreaterThan(
      weights.length / 3,
    )
    const errors = given.gradient.map((slope, index) => Math.abs(slope - found.gradient.data[index]))
    expect(Math.max(...errors)).toBeLessThan(1e-5)
  })

  it('finds with a wide beam what an exhaustive search finds', async () => {
    const decoder = await decoderOf(given, 3)
    const longer = (words: number[][]) => words.flatMap((word) => [8, 9, 10].map((token) => [...word, token]))
    const words = [longer([[]]), longer(longer([[]])), longer(longer(longer([[]])))].flat()
    const pools = await decoder.write(batch, poolSearch(0.7), 64)
    for (const [index, example] of batch.entries()) {
      const scores = await decoder.score(words.map((target) => ({ ...example, target })))
      const exhaustive = new Map(
        words.map((word, place) => [word.join(), scores[place] / (word.length + 1) ** 0.7]),
      )
      const ranked = [...exhaustive.values()].sort((left, right) => right - left)
      expect(new Set(pools[index].map(({ tokens }) => tokens.join()))).toEqual(new Set(exhaustive.keys()))
      pools[index].forEach(({ tokens, logProbability }, rank) => {
        expect(logProbability).toBeCloseTo(exhaustive.get(tokens.join()) ?? NaN, 4)
        expect(logProbability).toBeCloseTo(ranked[rank], 4)
      })
    }
  })
})

describe('the search with a pool', () => {
  /** A decoder whose chances of ending, of 1 and of 2 follow from the last token alone. */
  const markov =
    (chances: number[][]): Advance =>
    (tokens) =>
      Promise.resolve(
        Float32Array.from(
          [...tokens].flatMap((token) => chances[token]),
          Math.log,
        ),
      )
  const chances = [
    [0.01, 0.9, 0.09],
    [0.6, 0.1, 0.3],
    [0.9, 0.05, 0.05],
  ]

  it('lets an ended word keep its slot, and stops when all have ended', async () => {
    const [pool] = await poolSearch(0)(markov(chances), [10], 2)
    expect(pool.map(({ tokens }) => tokens)).toEqual([[1], [1, 2]])
    expect(pool.map(({ logProbability }) => Math.exp(logProbability))).toEqual([
      expect.closeTo(0.9 * 0.6, 5),
      expect.closeTo(0.9 * 0.3 * 0.9, 5),
    ])
  })

  it('prefers longer words the more it normalises', async () => {
    const [pool] = await poolSearch(2.5)(markov(chances), [10], 2)
    expect(pool.map(({ tokens }) => tokens)).toEqual([[1, 2], [1]])
  })

  it('ends a word that reaches the limit', async () => {
    const endless = chances.map(() => [0.01, 0.9, 0.09])
    const [pool] = await poolSearch(1)(markov(endless), [3], 1)
    expect(pool).toEqual([
      { tokens: [1, 1, 1], logProbability: expect.closeTo(Math.log(0.9 ** 3 * 0.01) / 4, 5) },
    ])
  })
})
