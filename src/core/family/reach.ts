import { pathTo, type ProtoNode } from './node.ts'
import type { Family, Taxon } from './tree.ts'

/** How far back the languages that attest a set take it. */
export interface Reach {
  /** The highest node that it can be reconstructed to. Null if it has no cognate, or the tree does not tell. */
  node: number | null
  /** Whether it has a form in two languages or more. */
  hasCognates: boolean
}

/** The languages among those of a set's inherited members that are evidence: the attested ones, else the reconstructed. */
function attesting(family: Family, languages: readonly number[]): number[] {
  const present = family.languages.filter(({ id, excluded }) => !excluded && languages.includes(id))
  // A protoform adds nothing to the forms that it was reconstructed from, but may stand for some that are not given.
  const isDerived = ({ id, reconstructed }: Taxon): boolean =>
    (reconstructed || id === family.target) &&
    present.some((other) => other.id !== id && (family.descends(other.id, id) || !family.isPlaced(other.id)))
  return present.flatMap((language) => (isDerived(language) ? [] : language.id))
}

/** A set goes back to the lowest ancestor of all the languages that have it. `languages` are those of its inherited members. */
export function reachOf(family: Family, languages: readonly number[]): Reach {
  const attested = attesting(family, languages)
  const placed = attested.filter((id) => family.isPlaced(id))
  return { node: placed.length > 1 ? family.commonAncestor(placed) : null, hasCognates: attested.length > 1 }
}

/**
 * Whether a set can be reconstructed at a node: two of its branches have it, or one branch and a language outside it.
 * A language that is not placed counts as a branch of its own.
 */
export function isGrounded(family: Family, node: ProtoNode, languages: readonly number[]): boolean {
  const attested = attesting(family, languages).filter((id) => id !== node.proto)
  const branches = new Set(
    attested.flatMap((id) => (node.witnesses.includes(id) ? pathTo(node, id)[0]! : [])),
  )
  return branches.size > 1 || (branches.size === 1 && attested.some((id) => !node.witnesses.includes(id)))
}
