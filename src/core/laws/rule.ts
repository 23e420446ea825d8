import type { Test } from './classes.ts'
import type { Bundle, Phone } from './phonology.ts'

/** The most that one daughter's laws may hold, and the longest word that a rule may make. */
export const lawLimits = {
  characters: 100_000,
  rules: 500,
  /** In one line, counting every member of its sets and classes. */
  sounds: 200,
  nesting: 4,
  /** A rule is passed over where it would make a word longer than this and than it was. */
  segments: 100,
  /** Comparisons of an element with a place, for one word. The rules after the one that passes this do not run. */
  comparisons: 200_000,
} as const

/** A part of a rule's left side or environment. */
export type Element =
  /** Any run of whole segments that spells `key`. */
  | { type: 'letters'; key: string }
  | { type: 'class'; test: Test }
  | { type: 'choice'; options: readonly Sequence[] }
  /** Any number of sounds that pass `test`, or none. */
  | { type: 'stretch'; test: Test }
  | { type: 'edge' }
  | { type: 'boundary' }

export type Sequence = readonly Element[]

/** A part of a rule's right side. `source` is the place of an element of the left side. */
export type Output =
  | { type: 'sounds'; phones: readonly Phone[] }
  | { type: 'parallel'; source: number; options: readonly (readonly Phone[])[] }
  | { type: 'copy'; source: number; marks: string; dropped: string }
  | { type: 'features'; source: number; bundle: Bundle }

export interface Environment {
  before: Sequence
  after: Sequence
}

export interface Rule {
  /** From 1. */
  line: number
  /** As written, without its comment. */
  text: string
  /** Empty for an insertion. */
  target: Sequence
  output: readonly Output[]
  /** The rule applies in any one of them, and everywhere if there is none. */
  environments: readonly Environment[]
  /** A quick test that every segment passes at which the target can begin. */
  begins: Test
}

/** Why a line is no rule. `line` and `column` count from 1, and `length` in UTF-16 units. */
export interface LawProblem {
  line: number
  column: number
  length: number
  message: string
}
