import { z } from 'zod'
import type { Vote, Word } from '../../core/lexicon/cognates.ts'
import type { Conventions } from '../../core/lexicon/conventions.ts'
import type { Confidence } from '../../core/review/confidence.ts'
import type { ProtoformStatus } from '../../core/lexicon/dataset.ts'
import type { ProfileRule } from '../../core/profiles/profile.ts'
import type { Incumbent } from '../../core/review/succession.ts'
import type { SetView } from '../lexicon/contract.ts'
import type { Byline } from '../merging/contract.ts'
import { id, nothing, request, typed, word } from '../request.ts'
import { trainingSettings } from '../training/contract.ts'

/**
 * `open`: no protoform yet. `ungrounded`: none either, and too few branches attest it to reconstruct it at this node.
 * `decided`: accepted or typed in Urform. `imported`: it came with the data.
 */
export const standings = ['open', 'ungrounded', 'draft', 'deferred', 'decided', 'imported'] as const
export type Standing = (typeof standings)[number]

/** `waiting` is `open` and `draft` together. `suspect`: the last audit much preferred another form. */
export const queues = ['waiting', ...standings, 'suspect', 'all'] as const
export type QueueName = (typeof queues)[number]

/** Where confidence counts as high, and where as low. */
export const confidenceBands = { high: 0.8, low: 0.5 } as const

export const queueQuery = z.strictObject({
  queue: z.enum(queues).default('waiting'),
  search: typed.default(''),
  confidence: z.enum(['any', 'high', 'middling', 'low']).default('any'),
  /** The first candidate is not the set's protoform or draft, or was not the first before reranking. */
  disagreement: z.enum(['any', 'protoform', 'reranking']).default('any'),
  /** Only sets with a reflex in this language. */
  language: id.nullable().default(null),
  /** Only sets with this proto-sound, and with this reflex of it, in `language` if one is given. `∅` is loss. */
  proto: typed.default(''),
  reflex: typed.default(''),
  /** The audit's queue has its own order. */
  order: z.enum(['informative', 'confident', 'irregular', 'lexicon']).default('informative'),
})
export type QueueQuery = z.output<typeof queueQuery>

export interface QueueCounts extends Record<QueueName, number> {
  /** How many protoforms the last audit judged. */
  audited: number
  /** Whether there are enough protoforms for the live model, and it can be stored. */
  fitting: boolean
}

export interface ScoredForm {
  segments: Word
  /** Its place among the model's candidates after and before reranking; null if the model did not propose it. */
  rank: number | null
  beamRank: number | null
  /** Null without a model. */
  scores: { beam: number; reflexes: number; total: number } | null
  /** The reflex that the model expects of it, by language id. */
  predicted: Record<number, Word>
  /** From a system whose daughters vote. A daughter that does not list the form is absent. */
  votes?: Vote[]
}

/** One column of the review table: a candidate of the model, a protoform of the set, or a form being tried. */
export interface CandidateView extends ScoredForm {
  /** Its status, if it is one of the set's protoforms. */
  status: ProtoformStatus | null
  /** Its source, if it is a protoform that has one. */
  source: string
  tried: boolean
  /** Its segments and clusters that no other set's protoform has. */
  novelties: string[]
  /** Less likely reflexes, for the languages in which the set has none. */
  alternatives: Record<number, Word[]>
}

export interface ReviewView {
  set: SetView
  /** Who last changed the set's note, if they have a name. */
  noteBy: Byline | null
  /** The preferred one first. */
  protoforms: Incumbent[]
  /** The proto-language's orthography profile, by which typed forms are read. */
  profile: ProfileRule[]
  /** What the signs in its forms mean. */
  conventions: Conventions
  /** The current model. A `live` one is refitted after every edit. With `exactMatches`, it ranks by m + λr. */
  model: { id: number; name: string; live: boolean; exactMatches: boolean } | null
  /**
   * `trained`: the model learned this set's protoform. `heldOut`: it was kept from the model, to test it.
   * `audited`: the candidates come from the audit, whose model did not see the set.
   */
  exposure: 'trained' | 'heldOut' | 'audited' | null
  /** Whether the reflexes have changed since the candidates were proposed. */
  stale: boolean
  /** Why the model cannot be loaded, or cannot read this set. Any candidates are then stored ones, without reflexes. */
  unusable?: string
  /** In the candidate of rank 1. `unknown`: too few sets were held out to tell. Null where it would mean nothing. */
  confidence: Confidence | 'unknown' | null
  /** False if only one language of the whole family has the set. It then gets no confidence. */
  hasCognates: boolean
  /** What the proposals rest on, where the model has learned no protoform. */
  basis?: 'reflexes' | 'postulates'
  /** Why the confidence is unknown. */
  untested?: string
  candidates: CandidateView[]
}

/** What accepting in bulk would give a set: its draft, else the best candidate that is neither stale nor ruled out. */
export interface BulkChoice {
  set: number
  name: string
  segments: Word
  draft: boolean
  /** Null unless the form is the model's first candidate, and confidence is known. */
  confidence: number | null
}

const sets = z.array(id).max(1_000_000)

export const reviewRequests = {
  /** Says that Review has come on screen or left it. The live model keeps closer up with the edits meanwhile. */
  'review.show': request(z.boolean()).answers<void>(),
  /** The ids of the matching sets, in order. */
  'review.queue': request(queueQuery).answers<number[]>(),
  /** Asking also has the live model brought up to date, if it is the one in use. */
  'review.counts': request(nothing).answers<QueueCounts>(),
  /**
   * Proposes first if the model has no proposals for the set, or if `refresh` is set. With `audited`, it shows the
   * audit's candidates if there are any. Null if the set is gone.
   */
  'review.open': request(
    z.strictObject({
      set: id,
      tried: z.array(word).max(20).default([]),
      refresh: z.boolean().default(false),
      audited: z.boolean().default(false),
    }),
  ).answers<ReviewView | null>(),
  /** For those of the sets that have no accepted protoform and are not deferred. */
  'review.bulk': request(sets).answers<BulkChoice[]>(),
  /** Starts a job. */
  'review.audit': request(trainingSettings).answers<void>(),
}
