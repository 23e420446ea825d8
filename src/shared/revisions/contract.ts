import { z } from 'zod'
import type { Postulate } from '../../core/correspondences/postulates.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import type { Correspondence, Revision } from '../../core/revisions/revision.ts'
import type { SetName } from '../correspondences/contract.ts'
import { amendments } from '../hypotheses/amendment.ts'
import type { EditResult } from '../lexicon/contract.ts'
import { id, nothing, request } from '../request.ts'
import { revision } from './revision.ts'

export interface RevisedForm extends SetName {
  before: Word
  after: Word
  /** Whether the old form stays on record, as superseded. */
  published: boolean
  /** Whether it gets a cover symbol. */
  undecided: boolean
}

/** The lines that change on the branch to a language. One that is added has no `before`. */
export interface RevisedLaws {
  language: number
  lines: { before: string | null; after: string | null }[]
}

export interface ChangedReflex extends SetName {
  language: number
  reflex: Word
  /** The protoform, and what the laws make of it. */
  before: { protoform: Word; result: Word }
  after: { protoform: Word; result: Word }
}

export interface RevisionPreview {
  forms: RevisedForm[]
  laws: RevisedLaws[]
  /** How many patterns get another proto-sound. */
  patterns: number
  /** Null if there are no laws to derive anything. */
  derived: { before: number; after: number; total: number } | null
  gained: ChangedReflex[]
  lost: ChangedReflex[]
}

/** The proto-sounds in phonetic order, each with the number of its protoforms, and the laws by language. */
export interface SoundSystem {
  sounds: { sound: string; count: number }[]
  laws: Record<number, string>
}

/** The correspondences of one proto-sound, the commonest first. */
export interface SoundPatterns {
  languages: readonly number[]
  patterns: { reflexes: Correspondence; sets: string[] }[]
}

/** Reflexes that the laws derived until the last `steps` of the history, and derive no longer. */
export interface Breakage {
  broken: number
  steps: number
  /** The last step before those; null for none. */
  since: number | null
}

/** In each, `under` is what a hypothesis has done to the accepted reconstruction already. */
export const revisionRequests = {
  'revisions.system': request(z.strictObject({ under: amendments })).answers<SoundSystem>(),
  'revisions.patterns': request(
    z.strictObject({ under: amendments, sound: z.string().max(200) }),
  ).answers<SoundPatterns>(),
  'revisions.preview': request(z.strictObject({ under: amendments, added: amendments })).answers<
    RevisionPreview | { problem: string }
  >(),
  /** Revises the accepted reconstruction of the node `at`, as one step of the history. */
  'revisions.apply': request(z.strictObject({ at: id, revision })).answers<EditResult>(),
  /** It compares with the last time that it was asked. */
  'revisions.breakage': request(nothing).answers<Breakage | null>(),
}

/** What is to be stored of a revised reconstruction. */
export interface RevisionEdit {
  /** As `withOpenPlaces` gives them. A pre-form is among them by its `preformKey`. */
  forms: { form: number; segments: Word }[]
  postulates: readonly Postulate[]
  /** Blank text removes them. */
  laws: { language: number; text: string }[]
  /** The new symbols that stand for tones. */
  tones: readonly string[]
  /** What the laws that lead to the node must follow. */
  revisions: Revision[]
}
