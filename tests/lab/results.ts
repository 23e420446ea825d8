import type { Run, SetResult } from '../../src/core/lab/results.ts'

export const languages = [
  { id: 1, name: 'Upper' },
  { id: 2, name: 'Lower' },
]

/** Each letter is a segment. Candidates are `[form, beam rank]`, and reflexes `[language, attested, predicted]`. */
export function setResult(
  id: number,
  gold: string,
  candidates: [string, number][],
  reflexes: [number, string, string | null][] = [],
): SetResult {
  return {
    ...{ id, code: `S${id}`, gloss: '', gold: [...gold] },
    candidates: candidates.map(([form, beamRank], place) => ({
      ...{ segments: [...form], beamRank, beamScore: -beamRank, reflexScore: 0, score: -place },
    })),
    reflexes: reflexes.map(([language, attested, predicted]) => ({
      ...{ language, segments: [...attested], predicted: predicted === null ? null : [...predicted] },
    })),
  }
}

/**
 * A run on 20 sets whose first `right` are right, the first `lifted` of them only by reranking. Its reflexes in
 * Upper are right in the same sets, and those in Lower always.
 */
export function runOf(
  group: string,
  seed: number,
  right: number,
  lifted = 0,
  changes: Partial<Run> = {},
): Run {
  const sets = Array.from({ length: 20 }, (_, id) => {
    const [first, second] = id < right ? ['pata', 'bata'] : ['bata', 'pata']
    const [firstRank, secondRank] = id < lifted ? [2, 1] : [1, 2]
    return setResult(
      id,
      'pata',
      [
        [first, firstRank],
        [second, secondRank],
      ],
      [
        [1, 'fat', id < right ? 'fat' : 'pat'],
        [2, 'pad', 'pad'],
      ],
    )
  })
  return { id: seed, group, seed, fold: null, dataHash: 'abc', split: 'test', languages, sets, ...changes }
}

export function runsOf(group: string, rights: number[], lifted = 0, changes: Partial<Run> = {}): Run[] {
  return rights.map((right, seed) => runOf(group, seed, right, lifted, changes))
}
