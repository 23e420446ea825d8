import type { Postulate } from '../../core/correspondences/postulates.ts'
import { type ProtoNode, protoOf } from '../../core/family/node.ts'
import type { PatternEdit } from '../../shared/correspondences/contract.ts'
import { chooseMember } from './edits/annotations.ts'
import { addForm, addMember, discardMember, retypeForm } from './edits/forms.ts'
import { textFor } from './queries/orthographies.ts'
import { ofProto } from './queries/views.ts'
import { inList, type Sql } from './sql.ts'

/** What was said of the node's patterns in the current transcription, oldest first. */
export function postulatesOf(sql: Sql, node: ProtoNode): Postulate[] {
  return sql
    .all<{ id: number; signatures: string; proto: string | null; splits: string }>(
      `SELECT * FROM patterns WHERE ${ofProto} ORDER BY id`,
      node.proto,
    )
    .map(({ id, signatures, proto, splits }) => ({
      id,
      proto,
      signatures: JSON.parse(signatures) as Postulate['signatures'],
      splits: JSON.parse(splits) as Postulate['splits'],
    }))
}

/** Stores the node's postulates as they are to be. A row that stays as it is leaves no trace in the history. */
export async function savePostulates(
  sql: Sql,
  node: ProtoNode,
  postulates: readonly Postulate[],
): Promise<void> {
  const kept = JSON.stringify(postulates.flatMap(({ id }) => id ?? []))
  sql.run(`DELETE FROM patterns WHERE ${ofProto} AND id NOT IN ${inList}`, node.proto, kept)
  await sql.each(postulates, ({ id, signatures, proto, splits }) => {
    const values = [JSON.stringify(signatures), proto, JSON.stringify(splits)]
    if (id !== null)
      sql.run('UPDATE patterns SET signatures = ?, proto = ?, splits = ? WHERE id = ?', ...values, id)
    else {
      sql.run(
        `INSERT INTO patterns (signatures, proto, splits, target_id, transcription_id)
         SELECT ?, ?, ?, ?, transcription_id FROM project`,
        ...values,
        node.proto,
      )
    }
  })
}

export async function changePatterns(sql: Sql, edit: PatternEdit, node: ProtoNode): Promise<void> {
  const language = protoOf(node)
  await savePostulates(sql, node, edit.postulates)
  await sql.each(edit.drafts, ({ set, old, segments }) => {
    if (!segments) return void (old && discardMember(sql, old.member))
    const text = textFor(sql, language, segments)
    if (old) return retypeForm(sql, old.form, text, segments)
    addMember(sql, set, {
      form: addForm(sql, { language, text, segments, origin: 'pattern' }),
      status: 'draft',
      origin: 'suggested',
    })
  })
  await sql.each(edit.accepted, (member) => chooseMember(sql, member))
}
