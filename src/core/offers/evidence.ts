import type { Occurrence } from '../correspondences/reflexes.ts'
import type { Sounds } from '../correspondences/sites.ts'
import { commonest } from '../correspondences/tally.ts'

/** No side of an offer rests on fewer sets than this. */
export const leastSets = 3

/** The places of one proto-sound, or of one part of it. */
export interface Side {
  sound: string
  occurrences: readonly Occurrence[]
}

export const setCount = (occurrences: readonly Occurrence[]): number =>
  new Set(occurrences.map(({ set }) => set)).size

/** The reflexes in the language at `position`, wherever it has a form. */
export const reflexesAt = (occurrences: readonly Occurrence[], position: number): string[] =>
  occurrences.map(({ sounds }) => sounds[position]!).filter((sound) => sound !== null)

/** The commonest reflex in each language. */
export function usualSounds(occurrences: readonly Occurrence[]): Sounds {
  return (occurrences[0]?.sounds ?? []).map((_, at) => commonest(reflexesAt(occurrences, at)) ?? null)
}
