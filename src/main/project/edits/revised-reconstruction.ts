import { type ProtoNode, protoOf } from '../../../core/family/node.ts'
import { lawsAbove } from '../../../core/revisions/above.ts'
import type { Revision } from '../../../core/revisions/revision.ts'
import { symbolsOf } from '../../../core/revisions/symbols.ts'
import type { RevisionEdit } from '../../../shared/revisions/contract.ts'
import { lawTexts, saveLaws } from '../laws.ts'
import { savePostulates } from '../patterns.ts'
import { familyOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { declareTones, tonesOf } from '../tones/tones.ts'
import { reviseProtoforms } from './revised-protoforms.ts'
import { revisePreforms } from '../preforms/changing.ts'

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

/** New tones are declared, and a revised one that no form has any more ceases to be. */
function followTones(sql: Sql, { tones, revisions }: RevisionEdit): void {
  const revised = revisions.flatMap((revision) => symbolsOf(revision).old)
  // A declared A covers A₁ too.
  const isGone = (tone: string): boolean =>
    revised.includes(tone) &&
    !sql.value(`SELECT 1 FROM transcripts WHERE instr(' ' || segments, ' ' || ?)`, tone)
  declareTones(
    sql,
    [...tonesOf(sql), ...tones].filter((tone) => !isGone(tone)),
  )
}

export async function reviseReconstruction(sql: Sql, edit: RevisionEdit, node: ProtoNode): Promise<void> {
  const proto = protoOf(node)
  const above = branchAbove(sql, node, edit.revisions)
  revisePreforms(
    sql,
    proto,
    edit.forms.filter(({ form }) => form < 0),
  )
  await reviseProtoforms(
    sql,
    proto,
    edit.forms.filter(({ form }) => form > 0),
  )
  followTones(sql, edit)
  await savePostulates(sql, node, edit.postulates)
  for (const { language, text } of edit.laws) saveLaws(sql, node, language, text)
  if (above && above.after !== above.before) saveLaws(sql, above.parent, proto, above.after)
}
