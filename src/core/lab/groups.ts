import type { Run, SetResult } from './results.ts'

/** The runs of one group on one data set and split. */
export interface Series {
  group: string
  dataHash: string
  split: string
  /** For each seed, the lowest first, the results of all its folds. Every seed has scored the same sets. */
  seeds: SetResult[][]
  /** The ids of those sets, as one text. */
  scored: string
  /** How many seeds are left out because they have scored other sets, as while their folds are unfinished. */
  leftOut: number
}

/**
 * Gathers runs into series, in the order in which they first occur. Folds overlap in what they learn from, so they
 * are pooled and do not count as runs of their own. Of runs with the same seed and fold, the last counts.
 */
export function seriesOf(runs: readonly Run[]): Series[] {
  const gathered = Map.groupBy(runs, ({ group, dataHash, split }) => JSON.stringify([group, dataHash, split]))
  return [...gathered.values()].map((members) => {
    const { group, dataHash, split } = members[0]!
    const bySeed = Map.groupBy(
      members.toSorted((left, right) => left.seed - right.seed),
      ({ seed }) => seed,
    )
    const pooled = [...bySeed.values()].map((folds) =>
      [...new Map(folds.map(({ fold, sets }) => [fold, sets])).values()]
        .flat()
        .sort((left, right) => left.id - right.id),
    )
    const idsOf = (sets: readonly SetResult[]): string => sets.map(({ id }) => id).join()
    const scored = idsOf(pooled.reduce((most, sets) => (sets.length > most.length ? sets : most)))
    const seeds = pooled.filter((sets) => idsOf(sets) === scored)
    return { group, dataHash, split, seeds, scored, leftOut: pooled.length - seeds.length }
  })
}

export type Mismatch = 'other-data' | 'other-split' | 'other-sets'

/** Why two series cannot be tested against each other, if they cannot. */
export function mismatch(left: Series, right: Series): Mismatch | null {
  if (left.dataHash !== right.dataHash) return 'other-data'
  if (left.split !== right.split) return 'other-split'
  return left.scored === right.scored ? null : 'other-sets'
}
