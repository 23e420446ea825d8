// Up to how many protoforms the comparative method has a say.
import type { CognateSet } from '../../../core/lexicon/cognates.ts'

/** Fewer sets lack too many of the family's sounds, which only counting can propose unseen. */
const fewestSets = 10

export const isKnown = ({ protoform, reflexes }: CognateSet): boolean =>
  !!protoform?.length && reflexes.length > 0

export function comparesBesideCounts(sets: readonly CognateSet[]): boolean {
  return sets.filter(isKnown).length < (sets.length < fewestSets ? 3 : 200)
}

/** Networks need it only while most sets are open. */
export function comparesBesideNetworks(sets: readonly CognateSet[]): boolean {
  return sets.filter(isKnown).length < Math.min(sets.length / 2, 100)
}
