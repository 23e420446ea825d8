import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { boundary } from '../common/beam-search.ts'
import { type Reserved, segmentsIn, Vocabulary } from '../common/vocabulary.ts'
import { Witnesses } from '../witnesses/witnesses.ts'

/** The tokens that are neither a language's name nor a segment. */
export const marks = { end: boundary, start: 1, padding: 2, unknown: 3, star: 4, colon: 5 } as const
const markCount = Object.keys(marks).length

/** The rows of the table of languages that are no daughter's. */
export const pseudoLanguages = { separator: 0, proto: 1, unknown: 2 } as const
const pseudoLanguageCount = Object.keys(pseudoLanguages).length

/** The token that names a row of the table of languages. */
export function nameToken(language: number): number {
  return language < pseudoLanguageCount ? marks.unknown : markCount + language - pseudoLanguageCount
}

/** One table of tokens for all languages: the marks, the languages' names, and then the segments. */
export const reserved: Reserved = {
  tokens: (daughters) => markCount + daughters,
  unknownToken: marks.unknown,
  languages: pseudoLanguageCount,
  protoLanguage: pseudoLanguages.proto,
  unknownLanguage: pseudoLanguages.unknown,
}

/** Numbers the most informative languages first, so that those are the ones that a long source keeps. */
export function vocabularyOf(sets: readonly CognateSet[]): Vocabulary {
  return new Vocabulary(reserved, segmentsIn(sets), new Witnesses(sets).languages)
}
