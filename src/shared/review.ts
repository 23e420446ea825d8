import { z } from 'zod'
import type { Word } from '../core/cognates.ts'
import type { ProtoformStatus } from '../core/dataset.ts'
import type { SetView } from './lexicon.ts'
import { id, request, typed, word } from './request.ts'

/** `open`: no accepted protoform yet. `decided`: accepted or typed in Urform. `imported`: it came with the data. */
export const standings = ['open', 'deferred', 'decided', 'imported'] as const
export type Standing = (typeof standings)[number]

export const queueQuery = z.strictObject({
  standing: z.enum([...standings, 'all']).default('open'),
  search: typed.default(''),
})
export type QueueQuery = z.output<typeof queueQuery>

export interface Queue {
  /** The ids of the matching sets. */
  sets: number[]
  /** Over the whole project. */
  counts: Record<Standing, number>
}

/** One column of the review table: a candidate of the model, a protoform of the set, or a form being tried. */
export interface CandidateView {
  segments: Word
  /** Its place among the model's candidates after and before reranking; null if the model did not propose it. */
  rank: number | null
  beamRank: number | null
  /** Null without a model. */
  scores: { beam: number; reflexes: number; total: number } | null
  /** Its status, if it is one of the set's protoforms. */
  status: ProtoformStatus | null
  tried: boolean
  /** The reflex that the model expects of it, by language id. */
  predicted: Record<number, Word>
}

export interface ReviewView {
  set: SetView
  /** The model behind the candidates. */
  model: { id: number; name: string } | null
  /** `trained`: the model learned this set's protoform. `heldOut`: it was kept from the model, to test it. */
  exposure: 'trained' | 'heldOut' | null
  /** Whether the reflexes have changed since the candidates were proposed. */
  stale: boolean
  candidates: CandidateView[]
}

export const reviewRequests = {
  'review.queue': request(queueQuery).answers<Queue>(),
  /** Proposes first if the model has no proposals for the set, or if `refresh` is set. Null if the set is gone. */
  'review.open': request(
    z.strictObject({
      set: id,
      tried: z.array(word).max(20).default([]),
      refresh: z.boolean().default(false),
    }),
  ).answers<ReviewView | null>(),
}
