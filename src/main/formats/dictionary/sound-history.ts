// What the analysis of a project tells its book, as plain data. Languages go by their names, and sets by their IDs.
import type { Innovation } from '../../../core/family/innovations/innovation.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { Orthography } from '../../../core/profiles/orthography.ts'
import type { CorrespondenceTable } from '../../../shared/correspondences/contract.ts'

export interface SoundHistory {
  /** `names` are those of its languages, and a cell has its reflexes in the order in which they apply. Null if the book has no such section. */
  table: (CorrespondenceTable & { names: string[] }) | null
  /** One for each row of the table. */
  protoSounds: ProtoSound[]
  laws: PrintedLaws[]
  innovations: PrintedInnovation[]
  orthographies: Map<string, Orthography>
}

export interface ProtoSound {
  /** As it is analysed, however it is written. */
  sound: string
  kind: 'consonant' | 'vowel' | 'other'
  instances: Instance[]
}

/** A place where a set has a proto-sound. */
export interface Instance {
  set: string
  /** For each language of the table: which of its reflexes governs the sound here. Null if it has no form. */
  outcomes: ({ index: number; isRegular: boolean } | null)[]
}

/** The laws of the branch that leads to a language. */
export interface PrintedLaws {
  language: string
  /** `number` counts the rules from 1; a class or a comment has none. */
  lines: { number: number | null; text: string; comment: string }[]
  derived: number
  total: number
  /** By `derivationKey` of the protoform. Empty if derivations are not printed. */
  derivations: Map<string, { number: number; result: Word }[]>
  /** How the language above it is written, and how it is itself. */
  orthographies: { parent: Orthography; own: Orthography }
}

export const derivationKey = (protoform: Word): string => protoform.join(' ')

export interface PrintedInnovation extends Pick<Innovation, 'kind' | 'label' | 'frequency'> {
  having: string[]
  lacking: string[]
  /** The sets that show it, each with the languages in which it does. */
  sets: [set: string, languages: string[]][]
}
