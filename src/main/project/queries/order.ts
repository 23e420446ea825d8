import { standingStatuses } from '../../../core/lexicon/dataset.ts'

/** The condition that a membership is upheld, as `isStanding` has it. */
export const standing = `status IN (${standingStatuses.map((status) => `'${status}'`).join(', ')})`

/** The order of a set's members: the preferred form first, and protoforms that no longer stand last. */
export const memberOrder = `status = 'rejected', NOT ${standing}, status = 'draft', preferred DESC, id`
