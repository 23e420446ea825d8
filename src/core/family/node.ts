import { UserError } from '../errors.ts'

/** What is being reconstructed, and from what. Languages go by their ids. */
export interface ProtoNode {
  /** The proto-language. Null in a project that has none yet. */
  proto: number | null
  /** The languages whose forms can count as its reflexes, in the user's order. */
  witnesses: readonly number[]
  /** The parent of each language below it. One that is not placed hangs from the node itself. */
  parents: Readonly<Record<number, number | null>>
  /** The witnesses that are themselves reconstructed. */
  reconstructed: readonly number[]
  /** What its alignments and deferrals are stored under: its id, or 0 for the project's own proto-language, which files speak of. */
  scope: number
}

/** The proto-language, for work that cannot do without one. `why` may say what it is needed for. */
export function protoOf({ proto }: ProtoNode, why = ''): number {
  if (proto === null) throw new UserError(`Choose the proto-language first${why && `: ${why}`}.`)
  return proto
}

/** The node with only its attested witnesses, so that no protoform speaks for a subgroup. */
export function attestedOnly(node: ProtoNode): ProtoNode {
  const witnesses = node.witnesses.filter((language) => !node.reconstructed.includes(language))
  return { ...node, witnesses, reconstructed: [] }
}

/** The languages on the way down from the node to one below it, which is the last. */
export function pathTo({ proto, parents }: ProtoNode, language: number): number[] {
  const path = [language]
  for (let parent; (parent = parents[path[0]!] ?? proto) !== proto;) path.unshift(parent!)
  return path
}

/** Groups of languages by their ids. Two groups are disjoint, or one holds the other. */
export type Subgroups = readonly (readonly number[])[]

/** The witnesses at and below each lower node that has several. */
export function subgroupsAt(node: ProtoNode): Subgroups {
  const memberships = node.witnesses.flatMap((language) =>
    pathTo(node, language).map((top) => ({ top, language })),
  )
  return [...Map.groupBy(memberships, ({ top }) => top).values()]
    .filter((members) => members.length > 1)
    .map((members) => members.map(({ language }) => language).sort((one, other) => one - other))
    .sort((one, other) => one.length - other.length || one[0]! - other[0]!)
}
