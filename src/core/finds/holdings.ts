// What the search for missing cognates is given.
import type { UnalignedSet } from '../alignment/sets.ts'
import type { Word } from '../lexicon/cognates.ts'

/** A form of an attested language, in a set or not. */
export interface HeldForm {
  id: number
  language: number
  text: string
  segments: Word
  gloss: string
  /** A loan is never offered. */
  loan: boolean
}

export interface HeldSet extends UnalignedSet {
  code: string
  gloss: string
  /** The forms of its members, protoforms included. */
  forms: readonly { member: number; id: number; language: number; text: string; gloss: string }[]
}

/** What has changed since the search was last told. */
export interface News {
  /** All of them, unless none has changed. */
  forms?: readonly HeldForm[]
  sets: readonly HeldSet[]
  /** The ids of the sets that are no more. */
  gone: readonly number[]
  /** All pairs of forms that are not cognate. */
  refusals: readonly (readonly [number, number])[]
}
