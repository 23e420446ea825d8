import type { CognateSet, Reflex } from '../../../core/lexicon/cognates.ts'
import { UserError } from '../../../core/errors.ts'
import { fewestToTrain } from '../../../core/training/settings.ts'

/** A lone dash holds the place of a missing form. */
export function isAttested({ segments }: Reflex): boolean {
  return segments.length > 0 && segments.join('') !== '-'
}

/** The sets that have both a protoform and a reflex. */
export function labelled(sets: readonly CognateSet[]): CognateSet[] {
  return sets.filter(({ protoform, reflexes }) => protoform?.length && reflexes.some(isAttested))
}

/** Throws a `UserError` if there are too few labelled sets to learn from. */
export function requireProtoforms(count: number): void {
  if (count >= fewestToTrain) return
  throw new UserError(
    `Training needs at least ${fewestToTrain} cognate sets that have both a protoform and a reflex, ` +
      `and there ${count === 1 ? 'is' : 'are'} ${count === 0 ? 'none' : `only ${count}`} to learn from. ` +
      'Check that the right language is the proto-language, or enter the protoforms that you are surest of, and train again. ' +
      'The default system learns without protoforms.',
  )
}
