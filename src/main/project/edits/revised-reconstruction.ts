import { type ProtoNode, protoOf } from '../../../core/family/node.ts'
import { lawsAbove } from '../../../core/revisions/above.ts'
import type { Revision } from '../../../core/revisions/revision.ts'
import type { RevisionEdit } from '../../../shared/revisions/contract.ts'
import { lawTexts, saveLaws } from '../laws.ts'
import { savePostulates } from '../patterns.ts'
import { familyOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { reviseProtoforms } from './revised-protoforms.ts'

/** The laws from the node's parent, before and after some revisions. Null if nothing is derived through them. */
export function branchAbove(
  sql: Sql,
  node: ProtoNode,
  revisions: readonly Revision[],
): { parent: ProtoNode; before: string; after: string } | null {
  const [family, proto] = [familyOf(sql), protoOf(node)]
  const id = family.parentOf(proto)
  if (id === null) return null
  const parent = family.nodeAt(id)
  const before = lawTexts(sql, parent).get(proto) ?? ''
  const isDerivedThrough =
    before !== '' ||
    (lawTexts(sql, node).size > 0 && sql.value('SELECT 1 FROM members WHERE language_id = ?', id))
  return isDerivedThrough ? { parent, before, after: revisions.reduce(lawsAbove, before) } : null
}

export async function reviseReconstruction(sql: Sql, edit: RevisionEdit, node: ProtoNode): Promise<void> {
  const proto = protoOf(node)
  const above = branchAbove(sql, node, edit.revisions)
  await reviseProtoforms(sql, proto, edit.forms)
  await savePostulates(sql, node, edit.postulates)
  for (const { language, text } of edit.laws) saveLaws(sql, node, language, text)
  if (above && above.after !== above.before) saveLaws(sql, above.parent, proto, above.after)
}
