import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { type Reserved, segmentsIn, Vocabulary } from '../common/vocabulary.ts'

/** Follows the word boundary, which is token 0. */
export const unknownToken = 1
export const protoLanguage = 0
export const unknownLanguage = 1

export const reserved: Reserved = {
  tokens: () => 2,
  unknownToken,
  languages: 2,
  protoLanguage,
  unknownLanguage,
}

/** Numbers things as they first occur, so that ids have no bearing on a model. Those of `earlier` keep their numbers. */
export function vocabularyOf(sets: readonly CognateSet[], earlier?: Vocabulary): Vocabulary {
  const languages = sets.flatMap(({ reflexes }) => reflexes.map(({ language }) => language))
  return new Vocabulary(
    reserved,
    [...new Set([...(earlier?.segments ?? []), ...segmentsIn(sets)])],
    [...new Set([...(earlier?.languages ?? []), ...languages])],
  )
}
