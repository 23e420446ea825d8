import { describe, expect, it } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { crossEntropy } from '../../src/main/graph/cross-entropy.ts'
import { gradients, rules } from '../../src/main/graph/gradients.ts'
import { gruLayer } from '../../src/main/graph/gru.ts'
import { recur } from '../../src/main/graph/loops.ts'
import * as ops from '../../src/main/graph/operations.ts'
import { Session } from '../../src/main/graph/session.ts'
import { constant, inOrder, input, type Tensor } from '../../src/main/graph/tensor.ts'

type Build = (left: Tensor, right: Tensor, ...rest: Tensor[]) => Tensor
const positive = (tensor: Tensor) => ops.add(ops.multiply(tensor, tensor), 1)
const flags = [false, true]
const products = flags.flatMap((transposeLeft) =>
  flags.flatMap((transposeRight) =>
    ['', '2x'].map((batch): [string, string, Build] => [
      `product ${transposeLeft} ${transposeRight}`,
      `${batch}${transposeLeft ? '4x3' : '3x4'} ${batch}${transposeRight ? '5x4' : '4x5'}`,
      (left, right) => ops.matmul(left, right, { transposeLeft, transposeRight }),
    ]),
  ),
)

/** A name, the shapes of the operands, and the function. An axis marked ? has its length only when the graph runs. */
const cases: [string, string, Build][] = [
  ['add', '3?x4 4', ops.add],
  ['subtract', '3x1 2?x3x4', ops.subtract],
  ['multiply', '3?x4 3?x1', ops.multiply],
  ['divide', '3?x1 1x4', (left, right) => ops.divide(left, positive(right))],
  ['exp', '3x4', ops.exp],
  ['sqrt', '3x4', (tensor) => ops.sqrt(positive(tensor))],
  ['relu', '3x4', ops.relu],
  ['tanh', '3x4', ops.tanh],
  ['sigmoid', '3x4', ops.sigmoid],
  ['softmax', '2x3?x4?', ops.softmax],
  ['log-softmax', '3?x4', ops.logSoftmax],
  ['normalize', '3?x6', ops.normalize],
  ['sum', '2x3?x4', (tensor) => ops.sum(tensor, [0, -1])],
  ['mean', '3?x4', ops.mean],
  ['norm', '2x3?x4', (tensor) => ops.norm(tensor, [1, 2])],
  ['cross-entropy', '3?x4', (logits) => crossEntropy(logits, constant(Int32Array.of(2, 0, 2)), 0.1)],
  ['expand', '3?x1', (tensor) => ops.expand(tensor, [2, tensor.length(0), 4])],
  ['reshape', '3?x4', (tensor) => ops.reshape(tensor, [2, -1])],
  ['transpose', '2x3?x4', (tensor) => ops.transpose(tensor, [1, 2, 0])],
  ['concat', '3x2? 3x4?', (left, right) => ops.concat([left, right, left], 1)],
  ['slice', '3x5?', (tensor) => ops.slice(tensor, 1, 1, 2)],
  ['gather', '4x3', (table) => ops.gather(table, constant(Int32Array.of(2, 0, 2, 2, 1)))],
  ['reverse steps', '3?x2?x2', (tensor) => ops.reverseSteps(tensor, constant(Int32Array.of(2, 3)))],
  [
    'a recurrence',
    '3?x2?x2 2?x2 2x2',
    (sequence, start, weights) =>
      ops.concat(
        recur([start, ops.tanh(start)], [sequence], ([first, second], [item]) => [
          ops.tanh(ops.add(ops.matmul(first, ops.multiply(weights, 0.5)), item)),
          ops.multiply(ops.sigmoid(ops.matmul(second, weights)), first),
        ]),
        2,
      ),
  ],
  [
    'a GRU layer',
    '4?x2?x3 6x3 6x2 6 6',
    (sequence, incoming, recurrent, incomingBias, recurrentBias) =>
      gruLayer({ incoming, recurrent, incomingBias, recurrentBias }, sequence),
  ],
  ['a value used twice', '3x3', (tensor) => ops.matmul(ops.tanh(tensor), tensor)],
  ...products,
]

function operands(shapes: string) {
  const random = new Random(1)
  const awayFromZero = () => (random.next() < 0.5 ? -1 : 1) * (0.2 + random.next())
  return shapes.split(' ').map((text, index) => {
    const axes = text.split('x')
    const shape = axes.map((axis) => parseInt(axis))
    const tensor = input(
      `in${index}`,
      axes.map((axis) => (axis.endsWith('?') ? null : Number(axis))),
    )
    const data = Float32Array.from({ length: shape.reduce((size, length) => size * length) }, awayFromZero)
    return { name: `in${index}`, tensor, shape, data }
  })
}

describe('gradients', () => {
  it.each(cases)('agree with finite differences: %s of %s', async (_, shapes, build) => {
    const given = operands(shapes)
    const tensors = given.map(({ tensor }) => tensor) as [Tensor, Tensor]
    const flat = ops.reshape(build(...tensors), [-1])
    const uneven = constant(Float32Array.from({ length: 64 }, (_, index) => Math.sin(1 + 3 * index)))
    const loss = ops.sum(ops.multiply(flat, ops.slice(uneven, 0, 0, flat.length(0))))
    const slopes = Object.fromEntries(
      gradients(loss, tensors).map((slope, index) => [`slope${index}`, slope]),
    )
    const session = await Session.open<string>({ loss, ...slopes }, 'cpu')
    const feeds = Object.fromEntries(given.map((each) => [each.name, each]))
    const exact = await session.run(feeds)

    const step = 0.01
    for (const [operand, { name, shape, data }] of given.entries()) {
      expect(exact[`slope${operand}`].shape).toEqual(shape)
      for (const [index, value] of data.entries()) {
        const lossAt = async (moved: number) =>
          (await session.run({ ...feeds, [name]: { shape, data: data.with(index, moved) } })).loss.data[0]
        const estimate = ((await lossAt(value + step)) - (await lossAt(value - step))) / (2 * step)
        expect(Math.abs(exact[`slope${operand}`].data[index] - estimate)).toBeLessThan(1e-3)
      }
    }
  })

  it('have a case for every rule', () => {
    const outputs = cases.map(([, shapes, build]) =>
      build(...(operands(shapes).map(({ tensor }) => tensor) as [Tensor, Tensor])),
    )
    const tried = new Set(inOrder(outputs).map(({ operator }) => operator))
    expect(Object.keys(rules).filter((operator) => !tried.has(operator))).toEqual([])
  })

  it('are zero for a variable that the loss ignores', async () => {
    const [used, ignored] = operands('2 3')
    const [, slope] = gradients(ops.sum(used.tensor), [used.tensor, ignored.tensor])
    const session = await Session.open({ slope }, 'cpu')
    expect([...(await session.run({})).slope.data]).toEqual([0, 0, 0])
  })
})
