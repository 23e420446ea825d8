import { z } from 'zod'
import type { Finding, Reason, SuggestedGroup, Summary, Wordlist } from '../../core/cognates/wordlist.ts'
import type { WordlistForm } from '../lexicon/contract.ts'
import { spans } from '../lexicon/edits.ts'
import { id, nothing, request, typed } from '../request.ts'

export const partChoices = ['auto', 'whole', 'morphemes'] as const

export interface QueuedConcept {
  concept: string
  /** Changes when its forms or their sets do, and not when the suggestion does. */
  basis: string
  isDecided: boolean
  /** Whether some of its forms were accepted in bulk, and have not been confirmed since. */
  isUnreviewed: boolean
  /** The chance that the whole grouping is right. */
  confidence: number
}

export interface ConceptView extends QueuedConcept {
  forms: WordlistForm[]
  groups: SuggestedGroup[]
  /** The memberships that the linguist has marked as doubtful. */
  doubts: { form: number; set: number }[]
  /** Those of its sets. */
  protoforms: Wordlist['protoforms']
}

export interface CognateOverview {
  /** The most instructive first, and those that are decided last. */
  queue: QueuedConcept[]
  /** The first few that are not decided, so that the next can be shown while the detector is busy. */
  ahead: ConceptView[]
  /** How many concepts are left out of it, because only one language has them. */
  lone: number
  summary: Summary
}

/** `count` is that of all the examples, of which only the first are listed. */
export type ReasonView = Omit<Reason, 'examples'> & {
  count: number
  examples: { concept: string; set: number | null; words: string[] }[]
}

/** A form that is alone is compared with the `rival`, the index of the group nearest to it. */
export interface CaseView {
  rival: number | null
  reasons: ReasonView[]
}

/** `sets` has the forms of the one or two sets that it is about. */
export interface FindingView {
  finding: Finding
  sets: { set: number; forms: WordlistForm[] }[]
}

export const cognateRequests = {
  /** Null if the first run was cancelled. */
  'cognates.overview': request(nothing).answers<CognateOverview | null>(),
  'cognates.cancel': request(nothing).answers<void>(),
  'cognates.compare': request(z.enum(partChoices)).answers<void>(),
  'cognates.concept': request(typed).answers<ConceptView | null>(),
  /** Every concept of the queue that is not decided. */
  'cognates.undecided': request(nothing).answers<ConceptView[]>(),
  /** For each member of each group, what speaks for and against its place there. */
  'cognates.reasons': request(
    z.strictObject({ concept: typed, groups: z.array(z.array(z.strictObject({ form: id, spans })).min(1)) }),
  ).answers<CaseView[][]>(),
  'cognates.findings': request(nothing).answers<FindingView[]>(),
}
