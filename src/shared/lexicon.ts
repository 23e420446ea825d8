import { z } from 'zod'
import type { Word } from '../core/cognates.ts'
import type { Origin, Part, ProtoformStatus } from '../core/dataset.ts'
import { column, edit } from './edits.ts'
import { id, nothing, request, typed } from './request.ts'

export interface LanguageView {
  id: number
  name: string
  hidden: boolean
  /** Whether its forms are typed with spaces between segments. */
  spaced: boolean
}

export interface FormView {
  id: number
  language: number
  /** Exactly as typed. */
  text: string
  segments: Word
  gloss: string
  source: string
  note: string
  loan: boolean
  origin: Origin
  /** The name of the model that proposed it. */
  originDetail: string
}

/** A form's membership of a set. */
export interface MemberView {
  id: number
  form: FormView
  /** The cognate morpheme, from 0; null for the whole form. */
  morpheme: number | null
  doubtful: boolean
  /** The reason why this is a declared exception. */
  exception: string | null
  /** Matters for protoforms only. */
  status: ProtoformStatus
}

export interface SetView {
  id: number
  code: string
  gloss: string
  note: string
  deferred: boolean
  part: Part | null
  /** Protoforms included. Within a language the preferred form comes first, and rejected ones last. */
  members: MemberView[]
  /** The current model's best candidate that was not rejected. It is stale once the reflexes have changed. */
  proposal: { segments: Word; stale: boolean } | null
}

export const lexiconQuery = z.strictObject({
  /** Looked for in forms, glosses, notes and codes, ignoring case and diacritics. */
  search: typed.default(''),
  show: z.enum(['all', 'withProtoform', 'withoutProtoform']).default('all'),
  sort: z.strictObject({ column, descending: z.boolean() }).optional(),
})
export type LexiconQuery = z.output<typeof lexiconQuery>

export interface EditResult {
  /** The name of the step in the history. */
  label: string
  /** The id of the set or language that the edit made. */
  created?: number
}

export const lexiconRequests = {
  /** The ids of the matching sets, in order. */
  'lexicon.query': request(lexiconQuery).answers<number[]>(),
  /** Those of the sets that still exist, in the order asked for. */
  'lexicon.sets': request(z.array(id).max(20_000)).answers<SetView[]>(),
  'lexicon.edit': request(edit).answers<EditResult>(),
  /** Both answer with the name of the step, or null if there was none. */
  'history.undo': request(nothing).answers<string | null>(),
  'history.redo': request(nothing).answers<string | null>(),
}
