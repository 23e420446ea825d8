import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { Adam, type AdamSettings } from '../../src/main/graph/adam.ts'
import { gradients } from '../../src/main/graph/gradients.ts'
import { concat, reshape } from '../../src/main/graph/operations.ts'
import { Session, vector } from '../../src/main/graph/session.ts'
import type { Example } from '../../src/main/models/seq2seq/examples.ts'
import { networkOf } from '../../src/main/models/transformers/network.ts'
import type { Design, Shape } from '../../src/main/models/transformers/shape.ts'

/** Written by tests/oracles/transformers.py. */
const { shape, vocabulary, cases } = JSON.parse(
  readFileSync(new URL('../oracles/transformers.json', import.meta.url), 'utf8'),
) as {
  shape: Shape
  vocabulary: { tokenCount: number; languageCount: number }
  cases: {
    design: Design
    examples: Example[]
    scores: number[]
    gradient: number[]
    losses: number[]
    adam: AdamSettings & { learningRate: number }
  }[]
}

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3))

describe.each(cases)('the Transformer of $design.authors that reads $design.reads', (oracle) => {
  const network = networkOf(oracle.design, shape, vocabulary)
  const { parameters } = network
  const weights = new Float32Array(parameters.size).map((_, index) => Math.sin(index * index) / 2)
  const feeds = network.batch(oracle.examples, new Random(1))
  const loss = network.loss()

  it("has PyTorch's gradient", async () => {
    const parts = gradients(loss, parameters.tensors).map((part) => reshape(part, [-1]))
    const session = await Session.open({ gradient: concat(parts, 0) }, 'cpu')
    const { gradient } = await session.run({ ...feeds, weights: vector(weights) })
    expect([...gradient.data]).toEqual(near(oracle.gradient))
  })

  it("has PyTorch's loss, also after steps of Adam", async () => {
    const adam = await Adam.open({ loss, parameters, state: Adam.start(weights) }, oracle.adam, 'cpu')
    for (const expected of oracle.losses)
      expect(await adam.step(feeds, oracle.adam.learningRate)).toBeCloseTo(expected, 3)
  })

  it("gives PyTorch's probabilities", async () => {
    const runner = await network.open('cpu')
    expect(await runner.score(weights, oracle.examples)).toEqual(near(oracle.scores))
  })
})
