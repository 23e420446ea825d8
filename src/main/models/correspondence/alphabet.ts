import { unmarked } from '../../../core/comparative/sounds.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { similarityOf, soundOf, type Sound } from '../../../core/phonology/sound-classes.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'
import { trait, traitsOfSegment } from './traits.ts'

/** A word as the ids of its segments. */
export type Spelling = readonly number[]

/** The edges of a protoform count as its first and last segments, so that they can yield affixes. */
export const wordStart = 0
export const wordEnd = 1
export const isEdge = (segment: number): boolean => segment <= wordEnd

/** Ids stay below this, so that two of them fit in one number. */
const idLimit = 2 ** 21

/** Two ids as one number. */
export const pairOf = (first: number, second: number): number => first + second * idLimit

/** What one proto-segment yields, as one number: nothing (0), a segment (its id) or two (their pair). */
export type Outcome = number
export const loss: Outcome = 0

/** How many lengths an outcome may have. Tables of a word's stretches are indexed by `start * spans + length`. */
export const spans = 3

export function outcomeAt(word: Spelling, start: number, length: number): Outcome {
  return length === 0 ? loss : pairOf(word[start]!, length === 2 ? word[start + 1]! : 0)
}

export const firstOf = (outcome: Outcome): number => outcome % idLimit
export const secondOf = (outcome: Outcome): number => Math.floor(outcome / idLimit)

/** Numbers segments as they are met, in training or later, and knows how they sound. */
export class OpenAlphabet {
  /** By id, a number for the segment's sound class. */
  readonly classes: number[] = [wordStart, wordEnd]
  /** By id, a number for its kind: vowel, consonant, tone and so on. */
  readonly kinds: number[] = [wordStart, wordEnd]
  /** By id, a number for the segment without its length, nasality and phonation. */
  readonly plain: number[] = [wordStart, wordEnd]
  /** By id, its traits as bits. */
  readonly traits: number[] = [0, 0]
  private readonly yIsGlide: boolean
  private readonly plainIds = new Map<string, number>()
  private readonly entries: { segment: string; sound: Sound }[] = []
  private readonly similarities: number[][] = []
  private readonly ids = new Map<string, number>()
  private readonly groups: string[] = ['start', 'end']

  constructor(yIsGlide: boolean) {
    this.yIsGlide = yIsGlide
  }

  spell(word: Word): number[] {
    return word.slice(0, maxWordLength).map((segment) => this.ids.get(segment) ?? this.add(segment))
  }

  word(spelling: Spelling): Word {
    return spelling.map((id) => this.entries[id]!.segment)
  }

  /** From 0 to 1. An edge is like nothing else. */
  similarity(first: number, second: number): number {
    if (isEdge(first) || isEdge(second)) return 0
    return ((this.similarities[first] ??= [])[second] ??= similarityOf(
      this.entries[first]!.sound,
      this.entries[second]!.sound,
    ))
  }

  isVowel(id: number): boolean {
    return this.entries[id]?.sound.kind === 'vowel'
  }

  isBoundary(id: number): boolean {
    return this.entries[id]?.sound.kind === 'boundary'
  }

  /** The traits of a change, as bits. */
  traitsOf(source: number, outcome: Outcome): number {
    if (outcome === loss) return trait.lost
    const segments = [firstOf(outcome), secondOf(outcome)].filter((segment) => segment !== loss)
    return segments.reduce(
      (bits, segment) =>
        bits | this.traits[segment]! | (this.isVowel(segment) === this.isVowel(source) ? 0 : trait.otherKind),
      (segments.length > 1 ? trait.split : 0) |
        (this.plain[outcome] === this.plain[source] ? trait.unchanged : 0),
    )
  }

  private add(segment: string): number {
    const id = this.classes.length
    const sound = this.yIsGlide && segment === 'y' ? { ...soundOf('j'), segment } : soundOf(segment)
    const { plain } = unmarked(segment)
    this.plain.push(this.plainIds.get(plain) ?? id)
    this.plainIds.set(plain, this.plain[id]!)
    this.traits.push(traitsOfSegment(segment, this.yIsGlide))
    this.ids.set(segment, id)
    this.entries[id] = { segment, sound }
    this.classes.push(this.group(sound.soundClass))
    this.kinds.push(this.group(sound.kind))
    return id
  }

  private group(name: string): number {
    if (!this.groups.includes(name)) this.groups.push(name)
    return this.groups.indexOf(name)
  }
}
