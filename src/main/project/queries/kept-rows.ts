import type { ProtoNode } from '../../../core/family/node.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { inList, type Sql, unpacked } from '../sql.ts'

const rowsOfSets = `memberships JOIN alignments ON membership_id = memberships.id
  WHERE set_id IN ${inList} AND node_id = ? AND transcription_id = (SELECT transcription_id FROM project)`

/** The kept rows of these sets, by member. */
export function keptRows(sql: Sql, { scope }: ProtoNode, sets: readonly number[]): Map<number, Word> {
  const rows = sql.all<{ member: number; columns: string }>(
    `SELECT membership_id AS member, columns FROM ${rowsOfSets}`,
    JSON.stringify(sets),
    scope,
  )
  return new Map(rows.map(({ member, columns }) => [member, unpacked(columns)]))
}

/** Those of these sets whose kept alignment may set columns aside. */
export function setsWithAside(sql: Sql, { scope }: ProtoNode, sets: readonly number[]): number[] {
  return sql.column(
    `SELECT DISTINCT set_id FROM ${rowsOfSets} AND instr(columns, '( ')`,
    JSON.stringify(sets),
    scope,
  )
}
