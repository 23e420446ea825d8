import { unalignedSet, type UnalignedSet } from '../../../core/alignment/sets.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { inList, type Sql, unpacked } from '../sql.ts'
import { bareSets } from './sets.ts'

/** The kept rows of these sets, by member. */
export function keptRows(sql: Sql, { scope }: ProtoNode, sets: readonly number[]): Map<number, Word> {
  const rows = sql.all<{ member: number; columns: string }>(
    `SELECT membership_id AS member, columns FROM memberships JOIN alignments ON membership_id = memberships.id
     WHERE set_id IN ${inList} AND node_id = ? AND transcription_id = (SELECT transcription_id FROM project)`,
    JSON.stringify(sets),
    scope,
  )
  return new Map(rows.map(({ member, columns }) => [member, unpacked(columns)]))
}

/** What there is to align in each of these sets. */
export function unalignedSets(sql: Sql, node: ProtoNode, ids: readonly number[]): UnalignedSet[] {
  const kept = keptRows(sql, node, ids)
  return bareSets(sql, node, ids).map((set) => unalignedSet(set, kept, node))
}
