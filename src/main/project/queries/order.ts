import type { ProtoNode } from '../../../core/family/node.ts'
import { standingStatuses } from '../../../core/lexicon/dataset.ts'

/** The condition that a membership is upheld, as `isStanding` has it. */
export const standing = `status IN (${standingStatuses.map((status) => `'${status}'`).join(', ')})`

/** The order of a set's members: the preferred form first, and protoforms that no longer stand last. */
export const memberOrder = `status = 'rejected', NOT ${standing}, status = 'draft', preferred DESC, id`

/** The condition that a row of `sets` is deferred at a node. */
export const deferredAt = ({ scope }: ProtoNode): string =>
  scope === 0 ? 'deferred' : `EXISTS (SELECT 1 FROM deferrals WHERE set_id = sets.id AND node_id = ${scope})`
