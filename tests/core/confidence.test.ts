import { describe, expect, test } from 'vitest'
import { calibrate, calibrationError, chanceOf, confidenceOf } from '../../src/core/review/confidence.ts'
import { mostInformativeFirst } from '../../src/core/review/informative.ts'
import { fitLogistic } from '../../src/core/math/logistic.ts'
import { mean } from '../../src/core/math/numbers.ts'
import { PositedSystem } from '../../src/core/correspondences/posited-system.ts'
import { Random } from '../../src/core/math/random.ts'
import { findTie } from '../../src/core/review/ties.ts'

const sigmoid = (value: number) => 1 / (1 + Math.exp(-value))

test('logistic regression finds the weights that made the data', () => {
  const random = new Random(1)
  const cases = Array.from({ length: 4000 }, () => {
    const features = [random.next() * 4, 100 + random.next()]
    return { features, outcome: random.next() < sigmoid(1.5 * features[0]! - 3) }
  })
  const { weights } = fitLogistic(cases, {
    mean: { intercept: 0, weights: [0, 0] },
    precision: { level: 0, weights: 1 },
  })
  expect(weights[0]).toBeCloseTo(1.5, 0.7)
  expect(Math.abs(weights[1]!)).toBeLessThan(0.3)
})

describe('confidence', () => {
  const ranking = (lead: number) => [
    { segments: ['a'], score: -1, reflexScore: -3 },
    { segments: ['b'], score: -1 - lead, reflexScore: -4 },
  ]
  /** A model whose lead overstates its chances several times over. */
  function overconfident(count: number, seed: number) {
    const random = new Random(seed)
    return Array.from({ length: count }, () => {
      const lead = random.next() * 10
      return {
        lead,
        ranking: ranking(lead),
        gold: [random.next() < sigmoid(Math.asinh(lead) - 1.5) ? 'a' : 'b'],
      }
    })
  }

  test('learned on some sets holds on others, where the share of the beam does not', () => {
    const calibration = calibrate(overconfident(1000, 1), [])!
    const fresh = overconfident(3000, 2)
    const error = (confidence: (set: (typeof fresh)[number]) => number) =>
      calibrationError(fresh.map((set) => ({ confidence: confidence(set), right: set.gold[0] === 'a' })))
    expect(error(({ lead }) => sigmoid(lead))).toBeGreaterThan(0.25)
    expect(error((set) => chanceOf(calibration, set.ranking))).toBeLessThan(0.04)
  })

  test('comes with the record of like sets', () => {
    const calibration = calibrate(overconfident(600, 3), [])!
    const [weak, strong] = [0.2, 9].map((lead) => confidenceOf(calibration, ranking(lead)))
    expect([weak!.of, strong!.of]).toEqual([50, 50])
    expect(weak!.right).toBeLessThan(22)
    expect(strong!.right).toBeGreaterThan(33)
  })

  test('is withheld on thin evidence, and is never certainty', () => {
    const right = (count: number) =>
      Array.from({ length: count }, () => ({ ranking: ranking(5), gold: ['a'] }))
    expect(calibrate(right(19), [])).toBeNull()
    expect(chanceOf(calibrate(right(20), [])!, ranking(5))).toBeLessThan(21 / 22)
  })

  test('follows the evidence of the set at hand when the easy sets were done first', () => {
    const sets = overconfident(1500, 4)
    const done = sets.filter(({ gold }, index) => gold[0] === 'a' && index % 4 > 0)
    const open = sets.filter((set) => !done.includes(set))
    const promised = (calibration) => mean(open.map((set) => chanceOf(calibration, set.ranking)))
    expect(mean(open.map(({ gold }) => Number(gold[0] === 'a')))).toBeLessThan(0.35)
    const calibration = calibrate(
      done,
      open.map((set) => set.ranking),
    )!
    expect(promised({ ...calibration, selection: 0 })).toBeGreaterThan(0.95)
    expect(promised(calibration)).toBeLessThan(0.7)
    expect(confidenceOf(calibration, ranking(0.2))).toMatchObject({ lowered: true })
    expect(chanceOf(calibration, ranking(9)) - chanceOf(calibration, ranking(0.2))).toBeGreaterThan(0.3)
  })

  test('tells when a set is clearer than the held-out sets that are most like it', () => {
    const fit = { intercept: 0, weights: [1, 0] }
    const outcomes = Array.from({ length: 30 }, (_, at) => ({ confidence: 0.6, right: at % 5 < 3 }))
    const calibration = { fit, general: fit, selection: 0, outcomes }
    expect(confidenceOf(calibration, ranking(9))).toMatchObject({ right: 6, of: 10, clearer: true })
    expect(confidenceOf(calibration, ranking(0.2)).clearer).toBe(false)
  })

  test('has a calibration error that weighs each bin by its size', () => {
    const bin = (confidence: number, rights: boolean[]) => rights.map((right) => ({ confidence, right }))
    expect(calibrationError([...bin(1, [true, true, false]), ...bin(0.2, [false])])).toBeCloseTo(
      (1 + 0.2) / 4,
    )
  })
})

describe('a tie', () => {
  const form = (word: string, score: number, ...reflexes: string[]) => ({
    segments: [...word],
    score,
    predicted: Object.fromEntries(reflexes.map((reflex, index) => [index + 1, [...reflex]])),
  })
  const ranking = [
    form('ka', -1, 'ha', 'ka', 'ka'),
    form('ta', -1.2, 'ta', 'ta', 'ta'),
    form('qa', -2, 'ha', 'qa', 'ka'),
  ]

  test('names the missing language that would settle it', () => {
    expect(findTie(ranking, [1])).toEqual({
      protoforms: [[...'ka'], [...'qa']],
      witnesses: [{ language: 2, reflexes: [[...'ka'], [...'qa']] }],
    })
  })

  test('is none once that language is attested, or if the rival is far behind', () => {
    expect(findTie(ranking, [1, 2])).toBeNull()
    expect(findTie([ranking[0]!, { ...ranking[2]!, score: -9 }], [1])).toBeNull()
  })
})

test('a segment or cluster is new if only the set itself has it', () => {
  const system = new PositedSystem()
  system.add(1, [...'qa'])
  expect(system.novelties(2, [...'xa'])).toEqual([])
  for (let set = 2; set < 50; set++) system.add(set, [...'stapa'])
  expect(system.novelties(1, [...'qpta+sta'])).toEqual(['q', 'p t'])
  expect(system.novelties(2, [...'qa'])).toEqual([])
})

test('the most informative sets cover common sounds that no protoform explains yet', () => {
  const set = (word: string) => ({ word, reflexes: [{ language: 1, segments: [...word] }] })
  const waiting = ['pa', 'pa', 'pa', 'ki', 'ki', 'ki', 'mu', 'mu', 'ʘx'].map(set)
  const order = mostInformativeFirst(waiting, ['pa', 'pa', 'pa'].map(set)).map(({ word }) => word)
  expect([order[0], order[1], order.at(-1), order.length]).toEqual(['ki', 'mu', 'ʘx', 9])
})
