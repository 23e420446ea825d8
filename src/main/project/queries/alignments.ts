import { unalignedSet, type UnalignedSet } from '../../../core/alignment/sets.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Sql } from '../sql.ts'
import { keptRows } from './kept-rows.ts'
import { bareSets } from './sets.ts'

/** What there is to align in each of these sets. */
export function unalignedSets(sql: Sql, node: ProtoNode, ids: readonly number[]): UnalignedSet[] {
  const kept = keptRows(sql, node, ids)
  return bareSets(sql, node, ids).map((set) => unalignedSet(set, kept, node))
}
