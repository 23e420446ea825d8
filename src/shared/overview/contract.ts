import { nothing, request } from '../request.ts'
import type { QueueCounts } from '../review/contract.ts'

/** What a project holds at the node in view. */
export interface Figures {
  /** The attested languages that have forms, and those forms. */
  languages: number
  forms: number
  /** Those of the forms that are in a set. */
  grouped: number
  /** The meanings that two languages share, and those of them with a form that is in no set. */
  meanings: number
  openMeanings: number
  /** The forms under shared meanings, and those of them that are in no set. */
  comparable: number
  ungrouped: number
  /** The patterns that have a proto-sound. */
  assigned: number
  /** The branches below the node that have sound laws. */
  laws: number
  /** Null without a node. */
  queue: Omit<QueueCounts, 'fitting'> | null
  /** For every proto-language, the sets with an accepted protoform in it. */
  protoforms: Record<number, number>
}

export const overviewRequests = {
  'overview.figures': request(nothing).answers<Figures>(),
}
