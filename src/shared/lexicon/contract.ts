import { z } from 'zod'
import type { ListedForm } from '../../core/cognates/wordlist.ts'
import type { Taxon } from '../../core/family/tree.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import type { Extra, JudgementOrigin, Origin, Part, ProtoformStatus } from '../../core/lexicon/dataset.ts'
import type { ProblemKind } from '../../core/lexicon/problems.ts'
import { matchings } from '../../core/lexicon/searching.ts'
import type { Byline } from '../merging/contract.ts'
import type { InventoryEntry } from '../../core/phonology/inventory.ts'
import type { Coverage, Extent } from '../../core/lexicon/extent.ts'
import { id, nothing, request, typed } from '../request.ts'
import { column, edit, replacement } from './edits.ts'
import type { LoanDetails } from '../../core/loans/details.ts'
import type { PlacedPreform } from '../../core/preforms/preform.ts'

export interface LanguageView extends Taxon {
  name: string
  hidden: boolean
  /** Whether its forms are typed with spaces between segments. */
  spaced: boolean
}

/**
 * Where a form's text in the current transcription comes from. It is `own` if imported, typed or corrected, and
 * `outdated` if it was generated or copied from a spelling that has changed since. A form that is `missing` from
 * the transcription shows the text that it was entered with, and has no segments.
 */
export type TranscriptState = 'own' | 'generated' | 'outdated' | 'missing'

export interface FormView extends LoanDetails {
  id: number
  language: number
  /** Exactly as typed. */
  text: string
  segments: Word
  transcript: TranscriptState
  gloss: string
  /** The meaning that it is listed under, where that is not its gloss. */
  concept: string
  source: string
  note: string
  loan: boolean
  origin: Origin
  /** The name of the model that proposed it. */
  originDetail: string
}

export type LooseForm = Pick<FormView, 'id' | 'language' | 'text' | 'transcript' | 'gloss' | 'note'> & {
  /** Its concept, else its gloss. */
  meaning: string
}

/** A form as the cognate detector takes it, with its text and its own gloss. */
export type WordlistForm = ListedForm & Pick<FormView, 'text' | 'gloss'>

/** A form's membership of a set. */
export interface MemberView extends Required<Extent>, Pick<Coverage, 'aside'> {
  id: number
  form: FormView
  doubtful: boolean
  /** The reason why this is a declared exception. */
  exception: string | null
  preform?: PlacedPreform
  /** Whether all its sources are left out of the analysis. */
  isLeftOut?: true
  /** Matters for protoforms only. */
  status: ProtoformStatus
  /** Who judges the form to belong to the set. */
  source: string
  /** Null in a project from before it was recorded. */
  origin: JudgementOrigin | null
}

export interface SetView {
  id: number
  code: string
  gloss: string
  note: string
  /** For print. */
  commentary?: string
  deferred: boolean
  part: Part | null
  /** Protoforms included. Within a language the preferred form comes first, and those that no longer stand last. */
  members: MemberView[]
  /** The current model's best candidate that is not ruled out. It is stale once the reflexes have changed. */
  proposal: { segments: Word; stale: boolean } | null
}

/** What only the inspector shows of a member. */
export interface MemberDetails {
  noteBy: Byline | null
  extra: Extra
  alignment: Word | null
  /** Its form in the other transcriptions. */
  written: { transcription: string; text: string }[]
  /** The other sets that have its form. */
  elsewhere: (Required<Extent> & { id: number; code: string; gloss: string })[]
  /** The forms that it is held not to be cognate with. */
  refused: { form: number; language: number; text: string }[]
}

export interface SetDetails {
  /** Who last changed the note, if they have a name. */
  noteBy: Byline | null
  extra: Extra
  /** By the member's id. */
  members: Record<number, MemberDetails>
}

/** Where a form is to be found. Without a set, it is unassigned; without a language, the set itself is meant. */
export interface FormPlace {
  set: number | null
  language: number | null
  form: number | null
  text: string
}

export interface ProblemView extends FormPlace {
  message: string
}

export interface ProblemGroup {
  kind: ProblemKind | 'dismissed'
  problems: ProblemView[]
}

export interface ReplacementPreview {
  total: number
  /** As many as were asked for. `gloss` names the set. `segments` are given where the text does not show them. */
  changes: {
    gloss: string
    language: number | null
    before: string
    after: string
    segments?: Record<'before' | 'after', readonly string[]>
  }[]
  /** Why the replacement cannot be made. */
  refusal: string | null
}

export interface HistoryView {
  /** Newest first. `time` is in ISO 8601. A merge has no author, but the steps that it brought have. */
  steps: {
    id: number
    label: string
    time: string
    undone: boolean
    author: string | null
    isMerge: boolean
  }[]
}

export const lexiconQuery = z.strictObject({
  /** Looked for in forms and sources, and in glosses, notes and codes. */
  search: typed.default(''),
  match: z.enum(matchings).default('loose'),
  /** Narrows the search to the forms of one language. */
  language: id.optional(),
  /** Keeps the sets with a form from this source, in `language` if that is given. */
  source: typed.optional(),
  show: z
    .enum([
      'all',
      'withProtoform',
      'withoutProtoform',
      'withRivals',
      'withComparison',
      'withLoan',
      'withDoubt',
      'withException',
      'withPreform',
      'withNote',
      'withGenerated',
      'withCorrected',
      'withUntranscribed',
    ])
    .default('all'),
  sort: z.strictObject({ column, descending: z.boolean() }).optional(),
})
export type LexiconQuery = z.output<typeof lexiconQuery>

/** The answer to a query together with the rows in view, so that the grid is redrawn after one exchange. */
export interface LexiconPage {
  /** Equal for equal lists of ids. */
  digest: string
  /** Left out if the window already has the list with this digest. */
  ids?: Uint32Array
  sets: SetView[]
}

export const pageQuery = z.strictObject({
  query: lexiconQuery,
  digest: z.string().max(100),
  /** The rows in view; if the list has become too short for them, its last rows. */
  first: z.int().nonnegative(),
  count: z.int().nonnegative().max(2000),
  /** A set to read even if it is not in view. */
  kept: id.optional(),
})

export interface EditResult {
  /** The name of the step in the history. */
  label: string
  /** The id of the set or language that the edit made. */
  created?: number
  /** How many forms a profile has changed. */
  changed?: number
  /** What the edit did that is not in plain view. */
  notice?: string
}

export const lexiconRequests = {
  /** The ids of the matching sets, in order. */
  'lexicon.query': request(lexiconQuery).answers<number[]>(),
  /** The ids of the sets with this text, those that it names best first. */
  'lexicon.findSets': request(typed).answers<number[]>(),
  /** Those of the sets that still exist, in the order asked for. */
  'lexicon.sets': request(z.array(id).max(20_000)).answers<SetView[]>(),
  'lexicon.page': request(pageQuery).answers<LexiconPage>(),
  /** Makes the next search quick. Searching works without it. */
  'lexicon.prepareSearch': request(nothing).answers<void>(),
  'lexicon.details': request(id).answers<SetDetails>(),
  /** The forms that are in no set, by concept. */
  'lexicon.looseForms': request(lexiconQuery.pick({ search: true, language: true })).answers<LooseForm[]>(),
  /** By language; one without forms is left out. */
  'lexicon.formCounts': request(nothing).answers<Record<number, number>>(),
  'lexicon.inventory': request(id).answers<InventoryEntry<FormPlace & { gloss: string }>[]>(),
  /** Only the kinds that occur. */
  'lexicon.problems': request(nothing).answers<ProblemGroup[]>(),
  /** Why a search by segments could only be taken literally. */
  'lexicon.searchProblem': request(lexiconQuery).answers<string | null>(),
  'lexicon.replacements': request(
    z.strictObject({ replacement, limit: z.int().positive() }),
  ).answers<ReplacementPreview>(),
  'lexicon.edit': request(edit).answers<EditResult>(),
  'history.steps': request(nothing).answers<HistoryView>(),
  /** Undoes or redoes until this step is the last one done; null undoes every step. */
  'history.goTo': request(id.nullable()).answers<void>(),
  /** Both answer with the name of the step, or null if there was none. */
  'history.undo': request(nothing).answers<string | null>(),
  'history.redo': request(nothing).answers<string | null>(),
}
