import { describe, expect, it } from 'vitest'
import { correlation, deviation, normalBelow, normalQuantile } from '../../src/core/lab/distributions.ts'
import {
  bootstrapInterval,
  canTell,
  enoughRuns,
  rankSum,
  testPaired,
  testRuns,
} from '../../src/core/lab/significance.ts'
import scipy from '../oracles/statistics.json' with { type: 'json' }

describe('agreement with SciPy', () => {
  it.each(scipy.normal)('has the normal distribution at %d', (value, chance) => {
    expect(normalBelow(value) / chance).toBeCloseTo(1, 10)
    expect(normalQuantile(chance)).toBeCloseTo(value, 9)
  })

  it.each(scipy.samples)('ranks and describes samples: $name', ({ left, right, ...expected }) => {
    expect(rankSum(left, right).statistic).toBeCloseTo(expected.statistic, 12)
    expect(rankSum(left, right).pValue / expected.pValue).toBeCloseTo(1, 10)
    expect(deviation(left)).toBeCloseTo(expected.deviation, 10)
    expect(correlation(left.slice(0, 5), right.slice(0, 5))).toBeCloseTo(expected.correlation, 12)
  })

  it.each(scipy.samples)('finds the same interval from the same resamples: $name', (sample) => {
    expect(bootstrapInterval(sample.left, sample.right)).toEqual(
      sample.sameResamples.map((bound) => expect.closeTo(bound, 6)),
    )
  })

  it.each(scipy.samples)('comes within 5% of the width with other resamples: $name', (sample) => {
    const [low, high] = sample.ownResamples as [number, number]
    const found = bootstrapInterval(sample.left, sample.right)
    expect(Math.max(Math.abs(found[0] - low), Math.abs(found[1] - high)) / (high - low)).toBeLessThan(0.05)
  })

  it.each(scipy.paired)('tests $wins wins against $losses losses', ({ wins, losses, pValue }) => {
    expect(testPaired(wins, losses).pValue / pValue).toBeCloseTo(1, 8)
  })
})

describe('the significance rule', () => {
  const [low, high] = [
    [1, 2, 3, 4, 5],
    [6, 7, 8, 9, 10],
  ]

  it('knows which way a metric points', () => {
    expect(testRuns(high, low, true).verdict).toBe('better')
    expect(testRuns(high, low, false).verdict).toBe('worse')
    expect(testRuns(low, high, false).verdict).toBe('better')
  })

  it('is not content with the ranks alone', () => {
    const test = testRuns([-100, ...high, ...high], [...low, ...low], true)
    expect(test.pValue).toBeLessThan(0.01)
    expect(test.verdict).toBe('unclear')
  })

  it('is not content with the interval alone', () => {
    const test = testRuns([4.5, 7, 8, 9, 10], [1, 2, 3, 4.6, 5], true)
    expect(test.interval[0]).toBeGreaterThan(0)
    expect(test.verdict).toBe('unclear')
  })

  it('knows how many runs it needs', () => {
    expect(canTell(enoughRuns, enoughRuns)).toBe(true)
    expect(canTell(enoughRuns - 1, enoughRuns - 1)).toBe(false)
    expect(canTell(1, 1000)).toBe(false)
  })

  it('finds nothing between equals', () => {
    expect(testRuns([1, 1, 1, 1, 1], [1, 1, 1, 1, 1], true)).toEqual({
      verdict: 'unclear',
      pValue: 0.5,
      interval: [0, 0],
    })
    expect(testPaired(0, 0)).toMatchObject({ verdict: 'unclear', pValue: 1 })
  })
})
