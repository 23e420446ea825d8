import type { Bundle } from './articulation.ts'
import type { Test } from './classes.ts'
import type { Tiers } from './marks.ts'
import type { Phone } from './phonology.ts'
import type { Slot } from './syllables.ts'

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

/** A class with an index, such as C₁. It stands for one and the same sound wherever a rule has it. */
export interface Variable {
  type: 'variable'
  name: string
  /** The sound that a phone would make it, or null if the phone is not of the class. */
  valueOf: (phone: Phone) => string | null
}

/** A part of a rule's left side or environment. */
export type Element =
  /** Any run of whole segments that spells `key`. */
  | { type: 'letters'; key: string }
  | { type: 'class'; test: Test }
  | Variable
  | { type: 'choice'; options: readonly Sequence[] }
  /** Any number of sounds that pass `test`, or none. */
  | { type: 'stretch'; test: Test; withinMorpheme: boolean }
  /** What `within` matches, if that is in a syllable of this stress. */
  | { type: 'stress'; within: Sequence; isStressed: boolean }
  | { type: 'edge' }
  | { type: 'boundary' }
  | { type: 'syllable' }

export type Sequence = readonly Element[]

/** A rule's left side, or one side of an environment. It passes over the marks that it does not see. */
export interface Pattern {
  elements: Sequence
  seen: Tiers
}

/** A part of a rule's right side. `source` is the place of an element of the left side, or the name of a variable. */
export type Output =
  | { type: 'sounds'; phones: readonly Phone[] }
  | { type: 'parallel'; source: number; options: readonly (readonly Phone[])[] }
  | { type: 'copy'; source: number | string; bundle: Bundle; marks: string; dropped: string }

export interface Environment {
  before: Pattern
  after: Pattern
  /** What the syllable must have. A pattern without elements asks that the slot be empty. */
  slots: readonly { slot: Slot; pattern: Pattern }[]
}

/** What is changed where. A law and a replacement in the lexicon are each one. */
export interface Rewrite {
  /** Without elements for an insertion. */
  target: Pattern
  output: readonly Output[]
  /** It applies in any one of them, and everywhere if there is none. */
  environments: readonly Environment[]
  /** It applies in none of them. */
  exceptions: readonly Environment[]
  /** The variables whose sound must be known in more than one place. */
  variables: readonly Variable[]
  /** A quick test that every segment passes at which the target can begin. */
  begins: Test
}

export interface Rule extends Rewrite {
  /** From 1. */
  line: number
  /** As written, without its comment. */
  text: string
}

/** The variables of a sequence, once for each time that they are written. */
export function variablesOf(sequence: Sequence): Variable[] {
  return sequence.flatMap((element) => {
    if (element.type === 'stress') return variablesOf(element.within)
    return element.type === 'variable' ? element : []
  })
}

export function variablesAround({ before, after }: Environment): Variable[] {
  return variablesOf([...before.elements, ...after.elements])
}

/** Why a line is no rule. `line` and `column` count from 1, and `length` in UTF-16 units. */
export interface LawProblem {
  line: number
  column: number
  length: number
  message: string
}
