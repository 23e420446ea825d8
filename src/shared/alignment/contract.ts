import { z } from 'zod'
import type { AlignedSet } from '../../core/alignment/aligned.ts'
import { id, request } from '../request.ts'

export interface AlignmentView extends AlignedSet {
  /** In a kept alignment, the members that have no kept row and were fitted in. */
  fitted: number[]
}

const mostColumns = 5000

export const keptAlignment = z.strictObject({
  set: id,
  /** Every row of the set, the protoform's included. */
  rows: z
    .array(
      z.strictObject({
        member: id,
        cells: z.array(z.array(z.string()).readonly()).max(mostColumns).readonly(),
      }),
    )
    .min(1),
  aside: z.array(z.boolean()).max(mostColumns).readonly(),
})
export type KeptAlignment = z.output<typeof keptAlignment>

export const alignmentRequests = {
  /** Null if the set is gone. */
  'alignment.open': request(id).answers<AlignmentView | null>(),
  /** One step of the history. Refused if the set's forms are no longer those of the rows. */
  'alignment.keep': request(keptAlignment).answers<void>(),
  /** Drops what is kept of a set's alignment, as one step of the history. */
  'alignment.release': request(id).answers<void>(),
}
