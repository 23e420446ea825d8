import type { Occurrence } from '../correspondences/reflexes.ts'
import { leastSets, setCount } from './evidence.ts'
import { type MergerOffer, mergerOffers } from './mergers.ts'
import { type SplitOffer, splitOffer } from './splits.ts'

/** A revision that the correspondences suggest. Its score lies between 0 and 1, and is no probability. */
export type Offer = MergerOffer | SplitOffer

const leastScore = 0.15

/** The revisions on offer for some proto-sounds, each given with its places. The best comes first. */
export function offerRevisions(places: ReadonlyMap<string, readonly Occurrence[]>): Offer[] {
  // A revision takes single segments: no insertion, and no cluster that shares a column.
  const sounds = [...places]
    .filter(([sound, occurrences]) => /^[^\s([]+$/u.test(sound) && setCount(occurrences) >= leastSets)
    .map(([sound, occurrences]) => ({ sound, occurrences }))
  return [...mergerOffers(sounds), ...sounds.flatMap((side) => splitOffer(side) ?? [])]
    .filter(({ score }) => score >= leastScore)
    .sort((left, right) => right.score - left.score)
}
