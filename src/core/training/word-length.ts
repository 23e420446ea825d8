import type { CognateSet, Evidence, Reflex, Word } from '../lexicon/cognates.ts'

/** Models read and write words of up to this many segments. A longer one is left out whole, never cut short. */
export const maxWordLength = 48

export function isReadable(word: Word): boolean {
  return word.length <= maxWordLength
}

/** A reflex on account of which a set gets no proposal. */
export function overlongReflex({ reflexes }: Evidence): Reflex | undefined {
  return reflexes.find(({ segments }) => !isReadable(segments))
}

/** Why a set gets no proposal, if it has such a reflex. */
export function overlongReason(
  set: Evidence,
  nameOf: (language: number) => string | undefined,
): string | null {
  const reflex = overlongReflex(set)
  if (!reflex) return null
  return (
    `The ${nameOf(reflex.language)} form has ${reflex.segments.length} segments, and a model reads up to ` +
    `${maxWordLength}. Mark the morpheme that is cognate, or move any remark into a note.`
  )
}

/** The sets without their overlong words. */
export function readableSets(sets: readonly CognateSet[]): CognateSet[] {
  return sets.map(({ protoform, reflexes }) => ({
    protoform: protoform && isReadable(protoform) ? protoform : null,
    reflexes: reflexes.filter(({ segments }) => isReadable(segments)),
  }))
}
