// What the cognate detector is given, and what it answers.
import type { Word } from '../lexicon/cognates.ts'

/** The segments of a form from `start` up to `end`, counted from 0 with its boundaries. */
export type Span = readonly [start: number, end: number]

export interface ListedForm {
  id: number
  language: number
  /** Forms with the same one are compared. It is empty for a form without a meaning. */
  concept: string
  segments: Word
  loan: boolean
}

/** A form, or a part of it, in a set. A set of one says that no other judged form is its cognate. */
export interface Judgement {
  form: number
  set: number
  /** Null for the whole form. */
  spans: readonly Span[] | null
  doubtful: boolean
  /** It was accepted in bulk. It stands like any other, but teaches nothing, for it is the detector's own opinion. */
  isUnreviewed?: boolean
}

export interface Wordlist {
  /** Those of attested languages. */
  forms: readonly ListedForm[]
  judgements: readonly Judgement[]
  /** Pairs of forms that the linguist holds not to be cognate. */
  refusals: readonly (readonly [number, number])[]
  /** A set's protoform, and the reflexes that the sound laws derive from it, by language. */
  protoforms: readonly { set: number; segments: Word; derived: Readonly<Record<number, Word>> }[]
  /** The parent of each language that is placed in the tree. */
  parents: Readonly<Record<number, number>>
}

/** A form, or with `spans` a part of it. */
export interface Part {
  form: number
  spans: readonly Span[] | null
}

export interface SuggestedMember extends Part {
  /** Whether the linguist has put it there. */
  isJudged: boolean
  /** The chance that it is placed rightly: with the others of its group, or else alone. */
  confidence: number
}

export interface SuggestedGroup {
  /** The set that it is or adds to; null for a new one. */
  set: number | null
  members: SuggestedMember[]
}

/** All the forms of a concept, in groups. A compound may be in several, with different spans. */
export interface Suggestion {
  concept: string
  groups: SuggestedGroup[]
  /** The same forms as whole words, each in one group. None has spans, unless the linguist gave them. */
  words: SuggestedGroup[]
  /** The chance that the whole grouping is right. */
  confidence: number
  /** How much its decision would teach; higher comes first. */
  priority: number
}

/** Why one sound of a form speaks for its place in a group, or against it. */
export interface Reason {
  /** Its index in the form's segments. */
  segment: number
  /** The correspondence that it makes, the form's own sound first. A gap is `-`. */
  sounds: { language: number; sound: string }[]
  isRegular: boolean
  /** The groups under other concepts that have it too. */
  examples: { concept: string; set: number | null; forms: number[] }[]
}

/** Why a part is in its group. One that is alone is compared with the `rival`, the index of the group nearest to it. */
export interface Case {
  rival: number | null
  /** In the order of its sounds. */
  reasons: Reason[]
}

/** What looks wrong among the sets that exist. `confidence` is the chance that it is. */
export type Finding = { confidence: number } & (
  { kind: 'misfit'; set: number; form: number } | { kind: 'together'; sets: [number, number] }
)

/**
 * What is grouped. `auto` compares morphemes if many forms are compounds, and otherwise whole words. Unless
 * it is `whole`, a root that is seen through an affix or a reduplication gets its spans.
 */
export type Parts = 'whole' | 'morphemes' | 'auto'

export interface Summary {
  /** What `Suggestion.groups` holds. */
  parts: Exclude<Parts, 'auto'>
  /** How many have a form that can be used. */
  languages: number
  concepts: number
  /** Whether words of one meaning are more alike than others. With too few languages or concepts it is `untested`. */
  likeness: 'beyond chance' | 'chance' | 'untested'
  /** The languages that are no more like any other than chance would have it. */
  isolates: number[]
  /** The forms that are in no suggestion. */
  unused: { noGloss: number[]; noSegments: number[] }
  /** False for a script such as Han, whose signs are compared by identity and learned correspondences alone. */
  hasSoundClasses: boolean
}

export interface Detector {
  /** Takes the wordlist as it is now, and learns from its judgements. It is quick if little has changed. */
  update(wordlist: Wordlist): void
  /** One for each concept, the most instructive first. Those that are wholly judged come last, with priority 0. */
  suggestions(): Suggestion[]
  /** What speaks for and against each part of these groups, in the columns that `alignStretches` gives them. */
  reasons(concept: string, groups: readonly (readonly Part[])[]): Case[][]
  /** The most confident first. */
  findings(): Finding[]
  summary(): Summary
}
