import { describe, expect, it } from 'vitest'
import { analyse } from '../../src/core/lab/analysis.ts'
import { loadFeatureTable } from '../../src/main/feature-table.ts'
import { languages, setResult } from './results.ts'

const features = loadFeatureTable()

describe('the analysis of a run', () => {
  const sets = [
    setResult(
      1,
      'pa',
      [
        ['pa', 2],
        ['ba', 1],
      ],
      [[1, 'fa', 'fa']],
    ),
    setResult(
      2,
      'ta',
      [
        ['ta', 1],
        ['da', 2],
      ],
      [[1, 'sa', 'ta']],
    ),
    setResult(
      3,
      'kwa',
      [
        ['ka', 2],
        ['kwa', 1],
      ],
      [
        [1, 'ka', 'kwa'],
        [2, 'ga', 'ga'],
      ],
    ),
    setResult(4, 'ma', [['na', 1]], [[1, 'ma', 'ma']]),
    setResult(
      5,
      'lu',
      [
        ['du', 1],
        ['ru', 3],
        ['lu', 2],
      ],
      [[2, 'tu', 'lu']],
    ),
    setResult(6, 'ni', []),
  ]
  const analysis = analyse({ languages, sets }, features)

  it('sorts sets by what became of the known protoform', () => {
    const ids = Object.entries(analysis.sets).map(([behaviour, found]) => [
      behaviour,
      found.map(({ id }) => id),
    ])
    expect(Object.fromEntries(ids)).toEqual({
      improved: [1],
      unchanged: [2],
      worsened: [3, 5],
      'not-in': [4, 6],
    })
    expect(analysis.sets.worsened[1]).toMatchObject({ proposed: ['d', 'u'], ranks: { before: 2, after: 3 } })
  })

  it('counts the errors that are nearer to the reflexes, by segments and by features', () => {
    expect(analysis.similarity).toEqual([
      { behaviour: 'improved', errors: 0, bySegments: 0, byFeatures: 0 },
      { behaviour: 'unchanged', errors: 0, bySegments: 0, byFeatures: 0 },
      { behaviour: 'worsened', errors: 2, bySegments: 1, byFeatures: 2 },
    ])
  })

  it('leaves tones out of that', () => {
    const toned = setResult(
      1,
      'pa˩',
      [
        ['pa˥', 1],
        ['pa˩', 2],
      ],
      [[1, 'pa˥', null]],
    )
    expect(analyse({ languages, sets: [toned] }, features)).toMatchObject({
      reranked: false,
      similarity: [{}, { errors: 1, bySegments: 0, byFeatures: 0 }, {}],
      reflexErrors: [],
    })
  })

  it('counts reflex errors by language, among errors and among all sets', () => {
    expect(analysis.reflexErrors[0]).toMatchObject({
      language: 'Upper',
      amongErrors: {
        unchanged: { wrong: 0, of: 0 },
        worsened: { wrong: 1, of: 1 },
        overall: { wrong: 1, of: 2 },
      },
      amongAll: { unchanged: { wrong: 1, of: 1 }, overall: { wrong: 2, of: 4 } },
    })
  })
})
