import type { DividedLaws } from '../../../core/family/innovations/common-laws.ts'
import { saveLaws } from '../laws.ts'
import { familyOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { groupLanguages, placeLanguages } from './tree.ts'

export interface SubgroupEdit {
  name: string
  /** The proto-language of that name, if it is to be the node. */
  existing: number | null
  parent: number
  children: number[]
  laws: DividedLaws
}

/** Puts a node between a parent and some of its children, and divides their laws. Answers with its id. */
export function acceptSubgroup(sql: Sql, { name, existing, parent, children, laws }: SubgroupEdit): number {
  // Languages that are not placed yet were compared with this parent, so they belong under it.
  placeLanguages(sql, new Map(children.map((id) => [id, parent])))
  const node = existing ?? groupLanguages(sql, { languages: children, name })
  if (existing !== null)
    placeLanguages(
      sql,
      new Map([[node, familyOf(sql).parentOf(node) ?? parent], ...children.map((id) => [id, node] as const)]),
    )
  const family = familyOf(sql)
  saveLaws(sql, family.nodeAt(family.parentOf(node)), node, laws.common)
  children.forEach((id, index) => saveLaws(sql, family.nodeAt(node), id, laws.rest[index]!))
  return node
}
