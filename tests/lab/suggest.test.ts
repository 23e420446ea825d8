import { describe, expect, it } from 'vitest'
import { shouldStopSearch, shouldStopTrial, suggest, type Trial } from '../../src/core/lab/search.ts'
import { mean } from '../../src/core/math/numbers.ts'
import type { Knob, Options } from '../../src/core/training/settings.ts'

const knobs: Knob[] = [
  {
    name: 'rate',
    label: '',
    kind: 'number',
    least: 0,
    most: 1,
    search: { least: 1e-5, most: 0.1, logarithmic: true },
  },
  { name: 'dropout', label: '', kind: 'number', least: 0, most: 1, search: { least: 0, most: 0.6 } },
  {
    name: 'width',
    label: '',
    kind: 'integer',
    least: 1,
    most: 999,
    search: { least: 32, most: 260, step: 32 },
  },
  { name: 'gated', label: '', kind: 'switch' },
  { name: 'epochs', label: '', kind: 'integer', least: 1, most: 999 },
]

/** At best 0. */
function hill({ rate, dropout, width, gated }: Options) {
  const distances = [(Math.log10(+rate!) + 3) / 2, (+dropout! - 0.2) / 0.4, (+width! - 192) / 150]
  return -Math.hypot(...distances) - (gated ? 0 : 0.3)
}

function search(count: number, seed: number, score = hill, space = knobs) {
  const trials: Trial[] = []
  while (trials.length < count) {
    const options = suggest(space, trials, seed)
    trials.push({ options, score: score(options) })
  }
  return trials
}

describe('Bayesian search', () => {
  it('beats random search with the same budget', () => {
    const seeds = [1, 2, 3, 4, 5, 6, 7, 8]
    const best = (trials: Trial[]) => Math.max(...trials.map(({ options }) => hill(options)))
    const guided = seeds.map((seed) => best(search(25, seed)))
    // Scores that never differ leave every trial to chance.
    const blind = seeds.map((seed) => best(search(25, seed, () => 0)))
    expect(guided.filter((score, index) => score > blind[index]!).length).toBeGreaterThanOrEqual(7)
    expect(mean(guided)).toBeGreaterThan(mean(blind) / 3)
  })

  it('depends only on the history and the seed', () => {
    const trials = search(8, 1)
    expect(suggest(knobs, trials.slice(0, 7), 1)).toEqual(trials[7]!.options)
    expect(suggest(knobs, [], 2)).not.toEqual(trials[0]!.options)
  })

  it('keeps to ranges and steps, even where the score pulls outwards or trials fail', () => {
    const outwards = ({ width, dropout, gated }: Options) => (gated ? NaN : +width! - 100 * +dropout!)
    for (const { options } of search(15, 3, outwards)) {
      expect(Object.keys(options)).toEqual(['rate', 'dropout', 'width', 'gated'])
      expect([32, 64, 96, 128, 160, 192, 224, 256]).toContain(options.width)
      expect(options.rate).toSatisfy((rate: number) => rate >= 1e-5 && rate <= 0.1)
      expect(options.dropout).toSatisfy((dropout: number) => dropout >= 0 && dropout <= 0.6)
    }
  })

  it('spreads a logarithmic knob over its orders of magnitude', () => {
    const rates = Array.from({ length: 200 }, (_, seed) => +suggest(knobs, [], seed).rate!)
    expect(rates.filter((rate) => rate < 1e-3).length / 200).toBeCloseTo(0.5, 0.7)
  })

  it('tries all of a small space before it repeats itself', () => {
    const tried = search(17, 1, ({ width }) => +width!, knobs.slice(2)).map(({ options }) =>
      JSON.stringify(options),
    )
    expect(new Set(tried.slice(0, 16)).size).toBe(16)
    expect(tried.slice(0, 16)).toContain(tried[16])
  })
})

describe('early stopping', () => {
  const curve = (losses: number[]) =>
    losses.flatMap((devLoss) => [
      { fraction: 0, loss: 1 },
      { fraction: 0, loss: 1, devLoss, devAccuracy: 0 },
    ])
  const trials = (scores: number[]) => scores.map((score) => ({ options: {}, score }))

  it('ends a trial whose dev curve has stopped improving', () => {
    expect(shouldStopTrial(curve([3, 2, 2.1, 2]), 3)).toBe(false)
    expect(shouldStopTrial(curve([3, 2, 2.1, 2, 2.2]), 3)).toBe(true)
    expect(
      shouldStopTrial([...curve([3, 2, 2.1, 2]), { fraction: 0, loss: 1, devLoss: 3, devAccuracy: 0.1 }], 3),
    ).toBe(false)
  })

  it('ends a trial that diverges, but none that has no dev curve', () => {
    expect(shouldStopTrial([{ fraction: 0, loss: NaN }])).toBe(true)
    expect(shouldStopTrial(Array(50).fill({ fraction: 0, loss: 1 }))).toBe(false)
  })

  it('ends a search at its budget, or after guided trials without gain', () => {
    expect(shouldStopSearch(trials([1, 2, 3]), 3)).toBe(true)
    expect(shouldStopSearch(trials([9, 1, 1, 1, 1, 1]), 20, 2)).toBe(false)
    expect(shouldStopSearch(trials([9, 1, 1, 1, 1, 9, NaN]), 20, 2)).toBe(true)
    expect(shouldStopSearch(trials([9, 1, 1, 1, 1, 10, 1]), 20, 2)).toBe(false)
  })
})
