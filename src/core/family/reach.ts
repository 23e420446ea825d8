import { pathTo, type ProtoNode } from './node.ts'
import type { Family, Taxon } from './tree.ts'

/** How far back the languages that attest a set take it. */
export interface Reach {
  /** The highest node that it can be reconstructed to. Null if it has no cognate, or the tree does not tell. */
  node: number | null
  /** The highest ancestor of that node that has a form in it all the same, as when one is cited from the literature. */
  posited: number | null
  /** Whether it has a form in two languages or more. */
  hasCognates: boolean
}

/** The languages among those of a set's inherited members that are evidence: the attested ones, else the reconstructed. */
export function attesting(family: Family, languages: readonly number[]): number[] {
  const present = family.languages.filter(({ id, excluded }) => !excluded && languages.includes(id))
  // A protoform adds nothing to the forms that it was reconstructed from, but may stand for some that are not given.
  const isDerived = ({ id, reconstructed }: Taxon): boolean =>
    (reconstructed || id === family.target) &&
    present.some(
      (other) =>
        other.id !== id &&
        (family.descends(other.id, id) || !(other.reconstructed || family.isPlaced(other.id))),
    )
  return present.flatMap((language) => (isDerived(language) ? [] : language.id))
}

/** The highest of a node's ancestors that is among some languages, and not left out. */
function highestWithForm(family: Family, node: number, languages: readonly number[]): number | null {
  const counts = (ancestor: number): boolean =>
    languages.includes(ancestor) && family.languages.some(({ id, excluded }) => id === ancestor && !excluded)
  return family.ancestorsOf(node).findLast(counts) ?? null
}

/** A set goes back to the lowest ancestor of all the languages that have it. `languages` are those of its inherited members. */
export function reachOf(family: Family, languages: readonly number[]): Reach {
  const attested = attesting(family, languages)
  const placed = attested.filter((id) => family.isPlaced(id))
  const node = placed.length > 1 ? family.commonAncestor(placed) : null
  const posited = node === null ? null : highestWithForm(family, node, languages)
  return { node, posited, hasCognates: attested.length > 1 }
}

/**
 * Whether a set can be reconstructed at a node: two of its branches have it, or one branch and a language outside it.
 * An ancestor's protoform is such a language, if the set has cognates at all. An attested language that is not placed
 * counts as a branch of its own, and a reconstructed one not at all.
 */
export function isGrounded(family: Family, node: ProtoNode, languages: readonly number[]): boolean {
  const attested = attesting(family, languages).filter((id) => id !== node.proto)
  const branches = new Set(
    attested.flatMap((id) => (node.witnesses.includes(id) ? pathTo(node, id)[0]! : [])),
  )
  if (branches.size !== 1) return branches.size > 1
  return (
    attested.some((id) => !node.witnesses.includes(id) && family.isPlaced(id)) ||
    (attested.length > 1 && node.proto !== null && highestWithForm(family, node.proto, languages) !== null)
  )
}
