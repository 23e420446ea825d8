import type { CognateSet, Reflex, Word } from '../../../core/lexicon/cognates.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'

/** A word as the network sees it: indices into its tables of languages and of tokens. */
export interface Form {
  language: number
  tokens: readonly number[]
}

/** Follows the word boundary, which is token 0. */
export const unknownToken = 1
const reservedTokens = 2

export const protoLanguage = 0
export const unknownLanguage = 1
const reservedLanguages = 2

/** The segments and languages that a model met in training. */
export class Vocabulary {
  readonly segments: readonly string[]
  readonly languages: readonly number[]
  private readonly tokenOf: Map<string, number>
  private readonly indexOf: Map<number, number>

  constructor(segments: readonly string[], languages: readonly number[]) {
    this.segments = segments
    this.languages = languages
    this.tokenOf = new Map(segments.map((segment, index) => [segment, reservedTokens + index]))
    this.indexOf = new Map(languages.map((language, index) => [language, reservedLanguages + index]))
  }

  /** Numbers things as they first occur, so that the ids of languages have no bearing on a model. */
  static of(sets: readonly CognateSet[]): Vocabulary {
    const reflexes = sets.flatMap((set) => set.reflexes)
    const words = [...sets.map((set) => set.protoform ?? []), ...reflexes.map((reflex) => reflex.segments)]
    return new Vocabulary([...new Set(words.flat())], [...new Set(reflexes.map((reflex) => reflex.language))])
  }

  get tokenCount(): number {
    return reservedTokens + this.segments.length
  }

  get languageCount(): number {
    return reservedLanguages + this.languages.length
  }

  language(id: number): number {
    return this.indexOf.get(id) ?? unknownLanguage
  }

  protoform(word: Word): Form {
    return { language: protoLanguage, tokens: this.tokens(word) }
  }

  reflex({ language, segments }: Reflex): Form {
    return { language: this.language(language), tokens: this.tokens(segments) }
  }

  word(tokens: readonly number[]): Word {
    return tokens.map((token) => this.segments[token - reservedTokens] as string)
  }

  private tokens(word: Word): number[] {
    return word.slice(0, maxWordLength).map((segment) => this.tokenOf.get(segment) ?? unknownToken)
  }
}
