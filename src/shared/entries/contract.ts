import { z } from 'zod'
import type { Sense } from '../../core/entries/senses.ts'
import type { Extra } from '../../core/lexicon/dataset.ts'
import type { FormView } from '../lexicon/contract.ts'
import { id, nothing, request, typed } from '../request.ts'

export const entryQuery = z.strictObject({
  language: id,
  search: typed,
  /** `segments` takes the notation of sound laws. */
  within: z.enum(['any', 'form', 'gloss', 'segments']),
  show: z.enum(['all', 'inSets', 'inNoSet']),
})
export type EntryQuery = z.infer<typeof entryQuery>

/** A form in the view of its language, whether or not it is from a dictionary. */
export interface EntryView extends Pick<
  FormView,
  'id' | 'text' | 'segments' | 'gloss' | 'concept' | 'note' | 'source'
> {
  /** Null unless it is from a dictionary. */
  senses: Sense[] | null
  extra: Extra
  sets: { id: number; code: string; gloss: string }[]
}

export interface FoundEntries {
  /** Alphabetically, after those that the search names exactly. */
  ids: Uint32Array
  total: number
  /** Why a search by segments could only be taken literally. */
  problem: string | null
}

export const entryRequests = {
  'entries.find': request(entryQuery).answers<FoundEntries>(),
  /** Those of the forms that still exist. */
  'entries.rows': request(z.array(id).max(2000)).answers<EntryView[]>(),
  /** The languages that have a dictionary, with the number of its entries. */
  'entries.dictionaries': request(nothing).answers<{ language: number; entries: number }[]>(),
}
