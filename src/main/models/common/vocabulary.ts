import type { CognateSet, Reflex, Word } from '../../../core/lexicon/cognates.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'
import type { Candidate } from '../types.ts'
import type { Hypothesis } from './beam-search.ts'

/** A word as a network sees it: a row of the table of languages, and rows of the table of tokens. */
export interface Form {
  language: number
  tokens: readonly number[]
}

/** The rows that an architecture keeps for itself, at the head of each table. */
export interface Reserved {
  /** How many tokens come before the segments, given the number of daughters. */
  tokens(daughters: number): number
  unknownToken: number
  /** How many languages come before the daughters. */
  languages: number
  protoLanguage: number
  unknownLanguage: number
}

/** Numbers the segments and the languages that a network met in training. */
export class Vocabulary {
  readonly segments: readonly string[]
  readonly languages: readonly number[]
  readonly firstSegment: number
  readonly tokenCount: number
  readonly languageCount: number
  private readonly reserved: Reserved
  private readonly tokenOf: Map<string, number>
  private readonly rowOf: Map<number, number>

  constructor(reserved: Reserved, segments: readonly string[], languages: readonly number[]) {
    this.reserved = reserved
    this.segments = segments
    this.languages = languages
    this.firstSegment = reserved.tokens(languages.length)
    this.tokenCount = this.firstSegment + segments.length
    this.languageCount = reserved.languages + languages.length
    this.tokenOf = new Map(segments.map((segment, index) => [segment, this.firstSegment + index]))
    this.rowOf = new Map(languages.map((language, index) => [language, reserved.languages + index]))
  }

  /** The row of a language's id. */
  language(id: number): number {
    return this.rowOf.get(id) ?? this.reserved.unknownLanguage
  }

  protoform(word: Word): Form {
    return { language: this.reserved.protoLanguage, tokens: this.tokens(word) }
  }

  reflex({ language, segments }: Reflex): Form {
    return { language: this.language(language), tokens: this.tokens(segments) }
  }

  word(tokens: readonly number[]): Word {
    return tokens.map((token) => this.segments[token - this.firstSegment] as string)
  }

  candidates(beam: readonly Hypothesis[]): Candidate[] {
    return beam.map(({ tokens, logProbability }) => ({ segments: this.word(tokens), logProbability }))
  }

  private tokens(word: Word): number[] {
    return word
      .slice(0, maxWordLength)
      .map((segment) => this.tokenOf.get(segment) ?? this.reserved.unknownToken)
  }
}

/** In the order in which they first occur, in protoforms and then in reflexes. */
export function segmentsIn(sets: readonly CognateSet[]): string[] {
  const reflexes = sets.flatMap((set) => set.reflexes.flatMap(({ segments }) => segments))
  return [...new Set([...sets.flatMap((set) => set.protoform ?? []), ...reflexes])]
}
