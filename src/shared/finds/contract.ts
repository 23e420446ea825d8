import { z } from 'zod'
import type { Find } from '../../core/finds/find.ts'
import type { HeldForm } from '../../core/finds/holdings.ts'
import type { Reasons } from '../../core/finds/reasons.ts'
import { id, request } from '../request.ts'

/** A set as a find shows it. Its protoform comes first. */
export interface SetCard {
  id: number
  code: string
  gloss: string
  forms: { id: number; language: number; text: string; isProtoform: boolean }[]
}

export interface FindView extends Pick<Find, 'bySound' | 'chance' | 'trials' | 'isRefused'>, Reasons {
  key: string
  set: SetCard
  /** For two sets, a typical member of the `twin`. */
  form: HeldForm
  twin: SetCard | null
  /** Why the meanings are near. `via` is the code of the set that joins two different words. */
  link: { word: string; own: string; via: string | null } | null
  /** Some of the set's words in the columns, each with the languages that have it: the first few, and those that are cited. */
  rows: { languages: number[]; sounds: string[] }[]
}

export const findQuery = z.strictObject({
  /** Without one, the whole project is searched. */
  from: z.union([z.strictObject({ set: id }), z.strictObject({ form: id })]).optional(),
  /** These narrow the project's queue. */
  only: z.union([id, z.literal('twins')]).optional(),
  refused: z.boolean().default(false),
  limit: z.int().positive().default(100),
})

export type FindQuery = z.output<typeof findQuery>

export interface FindList {
  total: number
  likely: number
  finds: FindView[]
  /** How many forms in no set there are to search. */
  searched: number
  /** What the search is from. Null for the project, and for a set or form that is gone or has no sounds. */
  from: { set: SetCard } | { form: HeldForm; isPlaced: boolean } | null
  /** From a set, the languages that lack a reflex and have no form that fits. */
  fruitless: number[]
}

export const findRequests = {
  /** Works for a moment. Until the answer is ready it gives the share that is done, and goes on when it is asked again. */
  'finds.list': request(findQuery).answers<FindList | number>(),
}
