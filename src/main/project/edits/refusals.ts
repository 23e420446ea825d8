import { UserError } from '../../../core/errors.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { inOneSet } from '../queries/order.ts'
import { inList, type Sql } from '../sql.ts'
import { moveMembers } from './regrouping.ts'

export function refusePairs(sql: Sql, { pairs, refused }: Omit<EditOf<'refusePairs'>, 'kind'>): void {
  if (
    sql.value(
      `SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT id FROM forms)`,
      JSON.stringify(pairs.flat()),
    )
  )
    throw new UserError('That form no longer exists.')
  const given = `SELECT min(value ->> 0, value ->> 1), max(value ->> 0, value ->> 1) FROM json_each(?)
    WHERE value ->> 0 <> value ->> 1`
  sql.run(
    refused
      ? `INSERT INTO refusals (form_id, other_id) ${given} ON CONFLICT DO NOTHING`
      : `DELETE FROM refusals WHERE (form_id, other_id) IN (${given})`,
    JSON.stringify(pairs),
  )
}

/** Takes back the refusals of these forms that their sets now contradict. */
export function dropOverruled(sql: Sql, forms: readonly number[]): void {
  const list = JSON.stringify(forms)
  sql.run(
    `DELETE FROM refusals WHERE (form_id IN ${inList} OR other_id IN ${inList}) AND ${inOneSet}`,
    list,
    list,
  )
}

export async function refuseMember(sql: Sql, { set, form }: EditOf<'refuseMember'>): Promise<void> {
  const members = sql.column<number>('SELECT id FROM memberships WHERE set_id = ? AND form_id = ?', set, form)
  if (members.length === 0) throw new UserError('That form is no longer in its set.')
  await moveMembers(sql, members, null)
  const others = sql.column<number>(
    `SELECT form_id FROM memberships WHERE set_id = ? AND status = 'accepted'`,
    set,
  )
  refusePairs(sql, { pairs: others.map((other) => [form, other]), refused: true })
  // Two compounds may still share another morpheme.
  dropOverruled(sql, [form])
}
