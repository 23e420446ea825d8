import type { ProtoNode } from '../../../core/family/node.ts'
import { standingStatuses } from '../../../core/lexicon/dataset.ts'

/** The condition that a membership is upheld, as `isStanding` has it. */
export const standing = `status IN (${standingStatuses.map((status) => `'${status}'`).join(', ')})`

/** The order of a set's members: the preferred form first, and protoforms that no longer stand last. */
export const memberOrder = `status = 'rejected', NOT ${standing}, status = 'draft', preferred DESC, id`

/** The condition that a row of `sets` is deferred at a node. */
export const deferredAt = ({ scope }: ProtoNode): string =>
  scope === 0 ? 'deferred' : `EXISTS (SELECT 1 FROM deferrals WHERE set_id = sets.id AND node_id = ${scope})`

/** For `WHERE ${inOneSet}` on `refusals`: a later judgement has put the two forms together. */
export const inOneSet = `EXISTS (
  SELECT 1 FROM memberships AS one JOIN memberships AS other USING (set_id)
  WHERE one.form_id = refusals.form_id AND other.form_id = refusals.other_id)`

/**
 * Whether the form under this name is a dictionary's entry that is in no set and under no concept. Such a form is there
 * to be searched, and stays out of the queues and the checks.
 */
export const isOnlyEntry = (form: string): string =>
  `(${form}.senses IS NOT NULL AND ${form}.concept IS NULL AND ${form}.id NOT IN (SELECT form_id FROM memberships))`
