import { z } from 'zod'
import { type CacheItem, type PretrainedName, pretrainedNames, type Shortfall } from './weights.ts'
import { nothing, request } from '../request.ts'

export interface PretrainedView {
  name: PretrainedName
  /** The size of the download. */
  bytes: number
  /** The web page that a download would come from. */
  address: string
  present: boolean
}

export interface WeightsView {
  folder: string
  models: PretrainedView[]
  items: CacheItem[]
}

/** Weights on their way into the cache. */
export interface Transfer {
  name: PretrainedName
  from: 'hub' | 'folder'
  /** How many have arrived. */
  bytes: number
}

const name = z.enum(pretrainedNames)

export const pretrainedRequests = {
  'weights.view': request(nothing).answers<WeightsView>(),
  /** Answers when it has ended: false if it was cancelled. A folder is asked for in a native dialog. */
  'weights.obtain': request(z.strictObject({ name, from: z.enum(['hub', 'folder']) })).answers<boolean>(),
  'weights.transfer': request(nothing).answers<Transfer | null>(),
  'weights.cancel': request(nothing).answers<void>(),
  /** Takes the id of a cache item. Cannot be undone. */
  'weights.free': request(z.string().max(64)).answers<void>(),
  'weights.shortfall': request(name).answers<Shortfall>(),
}
