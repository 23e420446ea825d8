import { unalignedSet, type UnalignedSet } from '../../../core/alignment/sets.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import type { ProtoNode } from '../../../core/lexicon/node.ts'
import { inList, type Sql, unpacked } from '../sql.ts'
import { bareSets } from './sets.ts'

/** The kept rows of these sets, by member. */
export function keptRows(sql: Sql, sets: readonly number[]): Map<number, Word> {
  const rows = sql.all<{ member: number; columns: string }>(
    `SELECT membership_id AS member, columns FROM memberships JOIN alignments ON membership_id = memberships.id
     WHERE set_id IN ${inList} AND transcription_id = (SELECT transcription_id FROM project)`,
    JSON.stringify(sets),
  )
  return new Map(rows.map(({ member, columns }) => [member, unpacked(columns)]))
}

/** What there is to align in each of these sets. */
export function unalignedSets(sql: Sql, node: ProtoNode, ids: readonly number[]): UnalignedSet[] {
  const kept = keptRows(sql, ids)
  return bareSets(sql, ids).map((set) => unalignedSet(set, kept, node))
}
