import { writeAlignment } from '../../../core/alignment/notation.ts'
import { UserError } from '../../../core/errors.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Extent } from '../../../core/lexicon/extent.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { unalignedSets } from '../queries/alignments.ts'
import { inList, packed, type Sql, unpacked } from '../sql.ts'

type Alignment = EditOf<'keepAlignment'>

export function dropAlignments(
  sql: Sql,
  { scope }: ProtoNode,
  set: number,
  except: readonly number[] = [],
): void {
  sql.run(
    `DELETE FROM alignments WHERE node_id = ? AND transcription_id = (SELECT transcription_id FROM project)
     AND membership_id IN (SELECT id FROM memberships WHERE set_id = ? AND id NOT IN ${inList})`,
    scope,
    set,
    JSON.stringify(except),
  )
}

function checkRows(sql: Sql, { set, rows, aside }: Alignment, node: ProtoNode): void {
  const [words] = unalignedSets(sql, node, [set])
  if (!words) throw new UserError('That set no longer exists.')
  const members = [...words.daughters, words.protoform ?? []].flat()
  const given = new Map(rows.map(({ member, cells }) => [member, cells]))
  const fits = members.every(({ member, segments }) => {
    const cells = given.get(member)
    return cells?.length === aside.length && sameWord(cells.flat(), segments)
  })
  if (!fits || rows.length !== members.length)
    throw new UserError('The forms of this set have changed, so the alignment was left as it was.')
}

/** Stores every row of a set. What a rival protoform had was made for other columns, and is dropped. */
export function keepAlignment(sql: Sql, alignment: Alignment, node: ProtoNode): void {
  const { set, rows, aside } = alignment
  checkRows(sql, alignment, node)
  dropAlignments(
    sql,
    node,
    set,
    rows.map(({ member }) => member),
  )
  for (const { member, cells } of rows) {
    const { segments, ...extent } = sql.get<Extent & { segments: string }>(
      'SELECT segments, morpheme, spans FROM members WHERE id = ?',
      member,
    )!
    sql.run(
      `INSERT INTO alignments (node_id, membership_id, transcription_id, columns)
         VALUES (?, ?, (SELECT transcription_id FROM project), ?)
         ON CONFLICT (membership_id, transcription_id, node_id) DO UPDATE SET columns = excluded.columns`,
      node.scope,
      member,
      packed(writeAlignment({ cells, aside }, unpacked(segments), extent)),
    )
  }
}
