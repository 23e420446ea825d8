import { pathTo, type ProtoNode } from '../node.ts'
import type { Family } from '../tree.ts'
import { overlap } from './subgroups.ts'

/** How a group stands to the present tree. */
export type Placement =
  | { kind: 'present'; node: number }
  /** It would tear this node apart. */
  | { kind: 'conflict'; node: number }
  /** Its node would come between these languages and their parent. */
  | { kind: 'new'; parent: number | null; children: number[] }

/** Only the `judged` languages count: a node is the group even if it holds others too, of which little is known. */
export function placementOf(
  node: ProtoNode,
  members: readonly number[],
  judged: readonly number[],
): Placement {
  const branches = Object.keys(node.parents)
    .map(Number)
    .map((id) => ({ id, below: judged.filter((language) => pathTo(node, language).includes(id)) }))
  const torn = branches.find(({ below }) => overlap(below, members))
  if (torn) return { kind: 'conflict', node: torn.id }
  const within = branches.flatMap(({ id, below }) =>
    below.length > 0 && below.every((language) => members.includes(language)) ? id : [],
  )
  const children = within.filter((id) => !within.includes(node.parents[id]!))
  return children.length === 1
    ? { kind: 'present', node: children[0]! }
    : { kind: 'new', parent: node.parents[children[0]!]!, children }
}

/** Whether a proto-language of the project can be the node of a group under `parent`. It has no descendants yet. */
export function canHoldGroup(family: Family, id: number, parent: number | null): boolean {
  const isProto = family.languages.some((each) => each.id === id && each.reconstructed && !each.excluded)
  const isFree = id !== parent && id !== family.target && family.childrenOf(id).length === 0
  return isProto && isFree && parent !== null && (!family.isPlaced(id) || family.descends(id, parent))
}
