import type { CognateSet, Reflex, Word } from '../../../core/lexicon/cognates.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'
import { boundary } from '../beam-search.ts'
import { Witnesses } from '../witnesses/witnesses.ts'

/** A word as a network sees it: a row of the table of languages, and rows of the table of tokens. */
export interface Form {
  language: number
  tokens: readonly number[]
}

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
export class Vocabulary {
  readonly segments: readonly string[]
  readonly languages: readonly number[]
  readonly firstSegment: number
  readonly tokenCount: number
  readonly languageCount: number
  private readonly tokenOf: Map<string, number>
  private readonly rowOf: Map<number, number>

  constructor(segments: readonly string[], languages: readonly number[]) {
    this.segments = segments
    this.languages = languages
    this.firstSegment = markCount + languages.length
    this.tokenCount = this.firstSegment + segments.length
    this.languageCount = pseudoLanguageCount + languages.length
    this.tokenOf = new Map(segments.map((segment, index) => [segment, this.firstSegment + index]))
    this.rowOf = new Map(languages.map((language, index) => [language, pseudoLanguageCount + index]))
  }

  /** Numbers the most informative languages first, so that those are the ones that a long source keeps. */
  static of(sets: readonly CognateSet[]): Vocabulary {
    const reflexes = sets.flatMap((set) => set.reflexes)
    const words = [...sets.map((set) => set.protoform ?? []), ...reflexes.map((reflex) => reflex.segments)]
    return new Vocabulary([...new Set(words.flat())], new Witnesses(sets).languages)
  }

  /** The row of a language's id. */
  language(id: number): number {
    return this.rowOf.get(id) ?? pseudoLanguages.unknown
  }

  protoform(word: Word): Form {
    return { language: pseudoLanguages.proto, tokens: this.tokens(word) }
  }

  reflex({ language, segments }: Reflex): Form {
    return { language: this.language(language), tokens: this.tokens(segments) }
  }

  /** The word that segments' tokens spell. */
  word(tokens: readonly number[]): Word {
    return tokens.map((token) => this.segments[token - this.firstSegment] as string)
  }

  private tokens(word: Word): number[] {
    return word.slice(0, maxWordLength).map((segment) => this.tokenOf.get(segment) ?? marks.unknown)
  }
}
