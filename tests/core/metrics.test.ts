import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { featureVectors, parseFeatureTable } from '../../src/core/phonology/features.ts'
import { coverage, measure } from '../../src/core/training/metrics.ts'
import { loadFeatureTable } from '../../src/main/feature-table.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'

const table = parseFeatureTable('ipa,syl,voi\np,-,-\nb,-,+\na,+,+\npʰ,-,0\n')
const pair = (gold: string, ...candidates: string[]) => ({
  gold: [...gold],
  candidates: candidates.map((candidate) => [...candidate]),
})

describe('measure', () => {
  it('agrees with a case worked by hand', () => {
    // Columns: p-p, a-a, b-p, a-a. Recall is 1 and precision 3/4.
    expect(measure([pair('pa', 'pa'), pair('ba', 'pa', 'ba')], table)).toEqual({
      count: 2,
      acc: 0.5,
      ...{ ned: 0.25, ted5: 0, ned5: 0, ted10: 0, ned10: 0 },
      ted: 0.5,
      ter: 0.25,
      fer: 0.125,
      bcfs: 6 / 7,
      cov5: 1,
      cov10: 1,
    })
  })

  it('finds coverage at the fifth and tenth place', () => {
    const pairs = [5, 6, 10, 11].map((place) => pair('a', ...'p'.repeat(place - 1), 'a'))
    expect(measure(pairs, table)).toMatchObject({ acc: 0, cov5: 0.25, cov10: 0.75 })
  })

  it('counts a set without candidates as wholly wrong', () => {
    expect(measure([pair('pa')], table)).toMatchObject({ acc: 0, ted: 2, ter: 1, fer: 1, cov10: 0 })
  })

  it('gives numbers where there is nothing to divide by', () => {
    expect(Object.values(measure([], table))).toEqual(Array(13).fill(0))
    expect(measure([pair('', 'p')], table)).toMatchObject({ ted: 1, ter: 0, fer: 0 })
  })
})

describe('feature tables', () => {
  it('take the longest match and pass over unknown characters', () => {
    expect(featureVectors(['p', 'ʰ', '入', 'a'], table)).toEqual([
      [-1, 0],
      [1, 1],
    ])
  })

  it('refuse a faulty row', () => {
    expect(() => parseFeatureTable('ipa,syl,voi\np,-')).toThrow('p,-')
  })

  it('include a bundled one, in which ç is a fricative and é a plain vowel', () => {
    const bundled = loadFeatureTable()
    const continuant = bundled.names.indexOf('cont')
    expect(bundled.names).toHaveLength(24)
    expect(featureVectors(['ç', 'c'], bundled).map((vector) => vector[continuant])).toEqual([1, -1])
    expect(featureVectors(['é'], bundled)).toEqual([bundled.vectors.get('e')])
  })
})

const published = ['acc', 'ted', 'ter', 'fer', 'bcfs'] as const
type Expected = Record<(typeof published)[number], number | null>
type OraclePair = Expected & { prediction: string[]; gold: string[] }

describe.skipIf(!hasSharedData)('the metrics of Lu, Wang & Mortensen (2024)', () => {
  it('are matched for every pair and every group', () => {
    const features = parseFeatureTable(readFileSync(sharedData('oracles/panphon-ipa_all.csv'), 'utf8'))
    const { groups } = JSON.parse(readFileSync(sharedData('oracles/metrics.json'), 'utf8')) as {
      groups: { corpus: Expected; pairs: OraclePair[] }[]
    }
    const check = (pairs: OraclePair[], expected: Expected) => {
      const scores = measure(
        pairs.map(({ prediction, gold }) => ({ candidates: [prediction], gold })),
        features,
      )
      for (const name of published) {
        // Lu et al. give no feature error rate for spellings.
        if (expected[name] === null) continue
        expect(scores[name], `${name} of ${pairs[0]?.gold.join(' ')}`).toBeCloseTo(expected[name], 9)
      }
    }
    expect(groups.flatMap((group) => group.pairs)).toHaveLength(200)
    for (const group of groups) {
      check(group.pairs, group.corpus)
      for (const single of group.pairs) check([single], single)
    }
  })
})

it('coverage takes the nearest of the first few candidates', () => {
  const pairs = [
    { gold: [...'lupum'], candidates: [[...'lopo'], [...'lupu'], [...'lupum']] },
    { gold: [...'auca'], candidates: [] },
  ]
  expect(coverage(pairs, 1)).toEqual({ share: 0, distance: (3 + 4) / 2, normalized: (3 / 5 + 1) / 2 })
  expect(coverage(pairs, 2)).toEqual({ share: 0, distance: (1 + 4) / 2, normalized: (1 / 5 + 1) / 2 })
  expect(coverage(pairs, 5)).toEqual({ share: 0.5, distance: 2, normalized: 0.5 })
})
