import type { DividedLaws } from '../../../core/family/innovations/common-laws.ts'
import { saveLaws } from '../laws.ts'
import { familyOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { groupLanguages, placeLanguages } from './tree.ts'

export interface SubgroupEdit {
  name: string
  parent: number
  children: number[]
  laws: DividedLaws
}

/** Puts a new node between a parent and some of its children, and divides their laws. Answers with its id. */
export function acceptSubgroup(sql: Sql, { name, parent, children, laws }: SubgroupEdit): number {
  // Languages that are not placed yet were compared with this parent, so they belong under it.
  placeLanguages(sql, new Map(children.map((id) => [id, parent])))
  const node = groupLanguages(sql, { languages: children, name })
  const family = familyOf(sql)
  saveLaws(sql, family.nodeAt(parent), node, laws.common)
  children.forEach((id, index) => saveLaws(sql, family.nodeAt(node), id, laws.rest[index]!))
  return node
}
