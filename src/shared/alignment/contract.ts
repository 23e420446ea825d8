import type { AlignedSet } from '../../core/alignment/aligned.ts'
import { id, request } from '../request.ts'

export interface AlignmentView extends AlignedSet {
  /** In a kept alignment, the members that have no kept row and were fitted in. */
  fitted: number[]
}

export const alignmentRequests = {
  /** Null if the set is gone. */
  'alignment.open': request(id).answers<AlignmentView | null>(),
}
