import { UserError } from '../../../core/errors.ts'
import { type ProtoNode, protoOf } from '../../../core/family/node.ts'
import type { Amendment, Hypothesis } from '../../../core/hypotheses/hypothesis.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { ofProto } from '../queries/views.ts'
import type { Sql } from '../sql.ts'

/** Those of a node in the current transcription, oldest first. */
export function hypothesesOf(sql: Sql, { proto }: ProtoNode): Hypothesis[] {
  return sql
    .all<{ id: number; name: string; amendments: string }>(
      `SELECT id, name, amendments FROM hypotheses WHERE ${ofProto} ORDER BY id`,
      proto,
    )
    .map((row) => ({ ...row, amendments: JSON.parse(row.amendments) as Amendment[] }))
}

export function hypothesisWithId(sql: Sql, node: ProtoNode, id: number): Hypothesis {
  const found = hypothesesOf(sql, node).find((hypothesis) => hypothesis.id === id)
  if (!found) throw new UserError('That hypothesis no longer exists. Choose another.')
  return found
}

function freeName(sql: Sql, node: ProtoNode, typed: string, own?: number): string {
  const name = typed.trim()
  if (name === '') throw new UserError('A hypothesis needs a name.')
  if (hypothesesOf(sql, node).some((other) => other.id !== own && other.name === name))
    throw new UserError(`There is already a hypothesis named ${name}. Choose another name.`)
  return name
}

export function addHypothesis(sql: Sql, edit: EditOf<'addHypothesis'>, node: ProtoNode): number {
  return sql.insert(
    `INSERT INTO hypotheses (target_id, name, amendments, transcription_id)
     SELECT ?, ?, ?, transcription_id FROM project`,
    protoOf(node),
    freeName(sql, node, edit.name),
    JSON.stringify(edit.amendments),
  )
}

export function changeHypothesis(sql: Sql, edit: EditOf<'changeHypothesis'>, node: ProtoNode): void {
  const { id, name, amendments } = hypothesisWithId(sql, node, edit.hypothesis)
  sql.run(
    'UPDATE hypotheses SET name = ?, amendments = ? WHERE id = ?',
    edit.name === undefined ? name : freeName(sql, node, edit.name, id),
    JSON.stringify(edit.amendments ?? amendments),
    id,
  )
}

export function removeHypothesis(sql: Sql, id: number): void {
  sql.run('DELETE FROM hypotheses WHERE id = ?', id)
}
