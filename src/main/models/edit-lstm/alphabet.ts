import type { CognateSet, Evidence, Word } from '../../../core/lexicon/cognates.ts'
import { similarityOf, soundOf } from '../../../core/phonology/sound-classes.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'

/** A word with one character for each segment, whose code is the segment's token. So words compare and hash fast. */
export type Code = string

/** Token 0, which stands at both ends of a word. */
export const edge: Code = '\0'

/** Places count from 1. Before and after the word is the edge. */
export function tokenAt(word: Code, place: number): number {
  return place > 0 && place <= word.length ? word.charCodeAt(place - 1) : 0
}

/** The outcomes of an edit that are no segment of the daughter: to delete or end, and to write a foreign segment. */
export const stop = 0
export const foreign = 1

/** What an edit can write in one language. */
export interface Daughter {
  language: number
  /** How many outcomes an edit has. */
  size: number
  /** By token. */
  outcomes: Int32Array
}

/** A reflex of a known daughter. Variants share their language's weight of 1. */
export interface WeightedReflex {
  daughter: number
  word: Code
  weight: number
}

/** The segments and languages of the training sets, numbered as they first occur. */
export class ClosedAlphabet {
  /** How many tokens the model knows, with the edge. */
  readonly size: number
  readonly daughters: readonly Daughter[]
  private readonly segments: string[]
  private readonly tokens: Map<string, number>
  /** For each segment that was first met after training, the most similar known one. */
  private readonly standIns: Code[] = []

  constructor(sets: readonly CognateSet[]) {
    const reflexes = sets.flatMap((set) => set.reflexes)
    const words = [...reflexes.map(({ segments }) => segments), ...sets.map((set) => set.protoform ?? [])]
    this.segments = ['', ...new Set(words.flat())]
    this.size = this.segments.length
    this.tokens = new Map(this.segments.slice(1).map((segment, index) => [segment, index + 1]))
    this.daughters = [...Map.groupBy(reflexes, ({ language }) => language)].map(([language, forms]) => {
      const written = [...new Set(forms.flatMap(({ segments }) => segments))]
      const tokens = [0, 0, ...written.map((segment) => this.tokenOf(segment))]
      const outcomes = new Int32Array(this.size).fill(foreign)
      tokens.forEach((token, outcome) => token > 0 && (outcomes[token] = outcome))
      return { language, size: tokens.length, outcomes }
    })
  }

  /** -1 for a language that the model has not seen. */
  daughterOf(language: number): number {
    return this.daughters.findIndex((daughter) => daughter.language === language)
  }

  encode(word: Word): Code {
    return String.fromCharCode(...word.slice(0, maxWordLength).map((segment) => this.tokenOf(segment)))
  }

  decode(word: Code): Word {
    return word.split('').map((letter) => this.segments[letter.charCodeAt(0)]!)
  }

  /** The word in known tokens alone, as the prior and the edit models need it. */
  familiar(word: Code): Code {
    if (this.standIns.length === 0) return word
    return word.replace(/./gs, (letter) => this.standIns[letter.charCodeAt(0) - this.size] ?? letter)
  }

  /** One for each reflex; null where its language is unknown or it is empty. */
  witnesses({ reflexes }: Evidence): (WeightedReflex | null)[] {
    const variants = Map.groupBy(reflexes, ({ language }) => language)
    return reflexes.map(({ language, segments }) => {
      const daughter = this.daughterOf(language)
      if (daughter < 0 || segments.length === 0) return null
      const word = this.familiar(this.encode(segments))
      return { daughter, word, weight: 1 / variants.get(language)!.length }
    })
  }

  private tokenOf(segment: string): number {
    const known = this.tokens.get(segment)
    if (known !== undefined) return known
    const sound = soundOf(segment)
    const likeness = this.segments.slice(1, this.size).map((other) => similarityOf(sound, soundOf(other)))
    this.standIns.push(String.fromCharCode(1 + likeness.indexOf(Math.max(...likeness))))
    this.tokens.set(segment, this.segments.length)
    return this.segments.push(segment) - 1
  }
}
