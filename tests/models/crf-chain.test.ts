import { describe, expect, test } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { Daughter } from '../../src/main/models/crf/daughter.ts'
import { Features, gramsAt, type Sequence } from '../../src/main/models/crf/features.ts'
import { exampleOf } from '../../src/main/models/crf/labels.ts'
import { minimise } from '../../src/main/models/crf/lbfgs.ts'
import { objectiveOf } from '../../src/main/models/crf/likelihood.ts'

const examples = [
  'sel salem',
  'el hel',
  'les las',
  'esl sl',
  'sel sela',
  'lle le',
  'lle lle',
  'el ale',
  'el el',
  'ele el',
]
  .map((pair) => pair.split(' '))
  .map(([reflex, protoform]) => exampleOf([...reflex!], [...protoform!]))

test.each([
  ['sel', 'salem', '|s|a|l|em'],
  ['ora', 'hora', 'h|o|r|a|'],
  ['eskala', 'skala', '||s|k|a|l|a|'],
  ['tabla', 'tabula', '|t|a|bu|l|a|'],
])('%s from %s is labelled %s', (reflex, protoform, labels) => {
  expect(
    exampleOf([...reflex], [...protoform])
      .labels.map((label) => label.join(''))
      .join('|'),
  ).toBe(labels)
})

test('a place has the n-grams of up to three tokens within its window, apart by offset', () => {
  const word = [...'aaaaaaa']
  const counts = [1, 2, 3].map((window) => {
    const [sequence] = new Features([exampleOf(word, word)], window).sequences
    return new Set(gramsAt(sequence!, 4)).size
  })
  expect(counts).toEqual([3 + 2 + 1, 5 + 4 + 3, 7 + 6 + 5])
})

test('L-BFGS finds the minimum of a badly scaled bowl', () => {
  const scales = [1, 30, 1000]
  const point = new Float64Array(3)
  const bowl = (at: Float64Array, gradient: Float64Array) => {
    scales.forEach((scale, index) => (gradient[index] = 2 * scale * (at[index]! - index - 1)))
    return scales.reduce((sum, scale, index) => sum + scale * (at[index]! - index - 1) ** 2, 1)
  }
  expect([...minimise(bowl, point)].length).toBeLessThan(40)
  expect([...point]).toEqual([1, 2, 3].map((value) => expect.closeTo(value, 3)))
})

describe.each([false, true])('with any label on any token: %s', (anyLabel) => {
  const features = new Features(examples, 2, anyLabel)
  const random = new Random(5)
  const weights = Float64Array.from({ length: features.size }, () => 2 * random.next() - 1)
  const objective = objectiveOf(features, 0.3)

  function scoreOf(sequence: Sequence, labels: number[]) {
    let score = 0
    labels.forEach((label, place) => {
      for (const gram of gramsAt(sequence, place)) {
        for (let at = features.firstWeight[gram]!; at < features.firstWeight[gram + 1]!; at++) {
          if (features.labelOfWeight[at] === label) score += weights[at]!
        }
      }
      if (place > 0) score += weights[features.transition(labels[place - 1]!, label) ?? -1] ?? 0
    })
    return score
  }

  /** Every labelling, likeliest first. */
  function enumerate(sequence: Sequence) {
    const paths = [...sequence.tokens].reduce<number[][]>(
      (all, token) => all.flatMap((path) => [...features.choices[token]!].map((label) => [...path, label])),
      [[]],
    )
    const factors = paths.map((path) => Math.exp(scoreOf(sequence, path)))
    const total = factors.reduce((sum, factor) => sum + factor)
    const spelt = paths.map((path, at) => ({
      segments: path.flatMap((label) => features.labels[label]!),
      probability: factors[at]! / total,
    }))
    return { total, paths: spelt.sort((one, other) => other.probability - one.probability) }
  }

  test('the gradient agrees with finite differences', () => {
    const [gradient, unused] = [new Float64Array(features.size), new Float64Array(features.size)]
    objective(weights, gradient)
    weights.forEach((weight, at) => {
      const [above, below] = [1e-5, -1e-5].map((step) => objective(weights.with(at, weight + step), unused))
      expect(gradient[at]).toBeCloseTo((above! - below!) / 2e-5, 6)
    })
  })

  if (!anyLabel)
    test('the loss agrees with the sum over all labellings', () => {
      const loss = features.sequences.reduce(
        (sum, sequence) => sum + Math.log(enumerate(sequence).total) - scoreOf(sequence, sequence.labels),
        weights.reduce((sum, weight) => sum + 0.3 * weight ** 2, 0),
      )
      expect(objective(weights, new Float64Array(features.size))).toBeCloseTo(loss, 9)
    })

  test('the best paths, and the words that they spell, agree with brute force', () => {
    const reflex = anyLabel ? [...'le'] : [...'elle']
    const { paths } = enumerate(features.encode(reflex))
    const daughter = new Daughter(features, weights)
    const near = ({ segments, probability }: (typeof paths)[number]) => ({
      segments,
      probability: expect.closeTo(probability, 12),
    })
    expect(daughter.lattice(reflex).bestPaths(25)).toEqual(paths.slice(0, 25).map(near))

    const words = [...Map.groupBy(paths, ({ segments }) => segments.join('')).values()]
      .map((same) => ({
        segments: same[0]!.segments,
        probability: same.reduce((sum, { probability }) => sum + probability, 0),
      }))
      .filter(({ segments }) => segments.length > 0)
      .sort((one, other) => other.probability - one.probability)
    expect(words.length).toBeLessThan(paths.length - 1)
    const predict = daughter.predict([reflex], 100)
    expect(predict.list.slice(0, 10)).toEqual(words.slice(0, 10).map(near))
    expect(predict.probabilityOf(words.at(-1)!.segments) / words.at(-1)!.probability).toBeCloseTo(1, 9)
    expect(predict.probabilityOf([...'xx'])).toBe(0)
  })
})
