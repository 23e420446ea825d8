import runtime from 'onnxruntime-node'
import { describe, expect, it } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { Adam } from '../../src/main/graph/adam.ts'
import { Dropout } from '../../src/main/graph/dropout.ts'
import { serialize } from '../../src/main/graph/onnx.ts'
import { add, matmul, multiply, subtract, sum } from '../../src/main/graph/operations.ts'
import { Parameters } from '../../src/main/graph/parameters.ts'
import { Session } from '../../src/main/graph/session.ts'
import { constant, input } from '../../src/main/graph/tensor.ts'

const adamW = { betas: [0.9, 0.98], epsilon: 1e-8, epsilonHat: true, decoupled: true } as const

describe('the optimiser', () => {
  it('follows AdamW, with clipping, decay on matrices alone, and averaging', async () => {
    const parameters = new Parameters()
    const [matrix, bias] = [parameters.declare([1, 1], 0), parameters.declare([1], 0)]
    const error = subtract(add(multiply(matrix, 2), bias), 3)
    const optimizer = await Adam.open(
      { loss: sum(multiply(error, error)), parameters, state: Adam.start(Float32Array.of(0.5, -1)) },
      { ...adamW, weightDecay: 0.1, clipNorm: 5, averagedSteps: 4 },
      'cpu',
    )
    const expected = [
      { weight: 0.5, factor: 2, decay: 0.1, moment: 0, square: 0, average: 0 },
      { weight: -1, factor: 1, decay: 0, moment: 0, square: 0, average: 0 },
    ]
    for (let step = 1; step <= 20; step++) {
      const miss = 2 * expected[0].weight + expected[1].weight - 3
      expect(await optimizer.step({}, 0.1)).toBeCloseTo(miss ** 2, 4)
      const clipping = Math.min(1, 5 / Math.hypot(4 * miss, 2 * miss))
      for (const each of expected) {
        const gradient = 2 * miss * each.factor * clipping
        each.moment = 0.9 * each.moment + 0.1 * gradient
        each.square = 0.98 * each.square + 0.02 * gradient ** 2
        const direction = each.moment / (1 - 0.9 ** step) / Math.sqrt(each.square / (1 - 0.98 ** step))
        each.weight -= 0.1 * (direction + each.decay * each.weight)
        each.average += (each.weight - each.average) / Math.max(1, Math.min(step / 2, 4))
      }
    }
    expect([...(await optimizer.snapshot()).average]).toEqual(
      expected.map(({ average }) => expect.closeTo(average, 4)),
    )
  })
})

describe('Muon', () => {
  it('steps along the gradient’s singular vectors, by much the same length for each', async () => {
    const parameters = new Parameters()
    const [square, other] = [parameters.declare([2, 2], 0), parameters.declare([1], 0)]
    // The gradient is diag(10, 1), turned by the angle whose cosine is 0.6.
    const loss = add(sum(multiply(square, constant(Float32Array.of(6, -0.8, 8, 0.6), [2, 2]))), other)
    const optimizer = await Adam.open(
      { loss: sum(loss), parameters, state: Adam.start(new Float32Array(5)) },
      { ...adamW, weightDecay: 0, clipNorm: 99, averagedSteps: 1, squares: { count: 1, width: 2 } },
      'cpu',
    )
    await optimizer.step({}, 1)
    const [a, b, c, d, last] = (await optimizer.snapshot()).weights.map((weight) => -weight)
    expect([c / a, b / d, last]).toEqual([8 / 6, -8 / 6, 1].map((value) => expect.closeTo(value, 3)))
    for (const length of [Math.hypot(a, c), Math.hypot(b, d)]) {
      expect(length / (0.3 * Math.SQRT2)).toBeGreaterThan(0.6)
      expect(length / (0.3 * Math.SQRT2)).toBeLessThan(1.4)
    }
  })
})

describe('dropout', () => {
  it('zeroes its share, keeps the mean, and differs from run to run', async () => {
    const dropout = new Dropout(0.2, new Random(1))
    const session = await Session.open({ kept: dropout.apply(input('ones', [null, 50])) }, 'cpu')
    const ones = { data: new Float32Array(400 * 50).fill(1), shape: [400, 50] }
    const first = (await session.run({ ones, ...dropout.feeds() })).kept.data
    const second = (await session.run({ ones, ...dropout.feeds() })).kept.data
    expect(new Set(first)).toEqual(new Set([0, 1.25]))
    expect(first.filter((value) => value === 0).length / first.length).toBeCloseTo(0.2, 1)
    expect(first).not.toEqual(second)
  })
})

describe('a batched product', () => {
  it.each([true, false])('transposes its operands (fused: %s)', async (fused) => {
    const matrix = constant(Float32Array.of(1, 2, 3, 4), [1, 2, 2])
    const product = matmul(matrix, matrix, { transposeLeft: true, transposeRight: true })
    const session = await runtime.InferenceSession.create(serialize({ product }, fused))
    expect((await session.run({})).product.data).toEqual(Float32Array.of(7, 15, 10, 22))
  })
})
