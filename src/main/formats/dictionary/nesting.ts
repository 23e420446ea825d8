import type { Citation } from './entries.ts'
import type { Relations } from './relations.ts'

/** A line of an entry's reflexes. */
export interface Group {
  depth: number
  /** Null for the languages that stand directly under the headword. */
  node: number | null
  protoforms: Citation[]
  reflexes: Citation[]
}

/**
 * The forms below `top`, nested as in the tree. A subgroup has a line if it has a protoform, or is a lowest one, or has
 * reflexes in several languages of its own. Otherwise its languages join those of the subgroup above, if there is one.
 */
export function nested(cited: readonly Citation[], top: number | null, relations: Relations): Group[] {
  const byLanguage = Map.groupBy(cited, ({ form }) => form.language)
  const isLeaf = (id: number): boolean => relations.childrenOf(id).length === 0

  function under(node: number | null): { loose: Citation[]; groups: Group[] } {
    const parts = relations
      .childrenOf(node)
      .map((id) =>
        isLeaf(id) ? { loose: byLanguage.get(id) ?? [], groups: [] } : subgroup(id, node === top),
      )
    return { loose: parts.flatMap(({ loose }) => loose), groups: parts.flatMap(({ groups }) => groups) }
  }

  function subgroup(node: number, isBranch: boolean): { loose: Citation[]; groups: Group[] } {
    const { loose, groups } = under(node)
    const protoforms = byLanguage.get(node) ?? []
    const children = relations.childrenOf(node)
    const own = children.filter((id) => isLeaf(id) && byLanguage.has(id)).length
    const hasLine = isBranch ? loose.length > 0 : own >= (children.every(isLeaf) ? 1 : 2)
    if (protoforms.length === 0 && !hasLine) return { loose, groups }
    const inner = groups.map((group) => ({ ...group, depth: group.depth + 1 }))
    return { loose: [], groups: [{ depth: 0, node, protoforms, reflexes: loose }, ...inner] }
  }

  const { loose, groups } = under(top)
  return [...(loose.length > 0 ? [{ depth: 0, node: null, protoforms: [], reflexes: loose }] : []), ...groups]
}
