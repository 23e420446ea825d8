import { UserError } from '../errors.ts'
import { checkLimit } from '../limits.ts'
import { type Clade, cladesOf, leavesOf } from './clade.ts'
import { glottologLabel, type Named, nameKey, nameMatcher } from './names.ts'
import type { Family, Taxon } from './tree.ts'

export interface GivenTree {
  root: Clade
  /** What messages call it. */
  source: string
  /** Whether leaves that are no language are passed over, and not refused. */
  prunes?: boolean
}

/** What a tree does to a family. */
export interface Placement {
  /** New proto-languages, under ids that no language has. */
  added: { id: number; name: string }[]
  /** The languages whose place is decided. The others keep the parent that is stored for them. */
  parents: Map<number, number | null>
  root: number
  /** The leaves that were passed over. */
  pruned: string[]
}

type Languages = Family<Taxon & Named>

/** A clade with its language, if that is known. */
interface Matched extends Clade {
  id?: number
  children: Matched[]
}

const supportValue = /^[\d.]+(e-?\d+)?%?(\/[\d.]+)*$/i
const listed = 5

/** What a root is called that its source does not name. */
export const rootName = 'Proto-language'

/** The first few of some names, and how many more there are. */
export function someOf(names: readonly string[]): string {
  const more = names.length - listed
  return more > 1 ? `${names.slice(0, listed).join(', ')} and ${more} more` : names.join(', ')
}

/** Matches a tree with the languages. A name that is unknown, ambiguous or repeated is a `UserError` with its place. */
export function planPlacement(family: Languages, given: GivenTree): Placement {
  const { tree, pruned } = matched(family, given)
  const named = new Set(cladesOf(tree).flatMap(({ id }) => id ?? []))
  const names = new Map(family.languages.map(({ id, name }) => [id, name]))
  const added: Placement['added'] = []
  const parents = new Map<number, number | null>()
  const above = family.commonAncestor([...named].filter((id) => family.isPlaced(id)))
  const nameOf = (clade: Matched): string => names.get(leavesOf(clade)[0]!.id!)!

  function add(clade: Matched): number {
    const [first, last] = [clade.children[0]!, clade.children.at(-1)!].map((child) =>
      nameOf(child)
        .replace(/^proto[- ]?(?=.)/i, '')
        .replaceAll('_', ' ')
        .trim(),
    )
    const wanted = clade.name ?? (clade === tree && above === null ? rootName : `Proto-${first}–${last}`)
    const taken = new Set(
      [
        ...names.values(),
        ...cladesOf(tree).flatMap((other) => (other === clade ? [] : (other.name ?? []))),
      ].map((name) => name.toLowerCase()),
    )
    let name = wanted
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${wanted} ${copy}`
    const id = Math.max(0, ...names.keys()) + 1
    names.set(id, name)
    added.push({ id, name })
    checkLimit('languages', names.size, given.source)
    return id
  }

  const leafKey = (ids: number[]): string => ids.sort((one, other) => one - other).join()
  const leavesUnder = (id: number): number[] =>
    family.childrenOf(id).length === 0
      ? [id]
      : family.childrenOf(id).flatMap((child) => leavesUnder(child.id))
  const free = family.nodes.filter(({ id }) => !named.has(id))
  // Of several with the same leaves, the lowest comes last.
  const groups = new Map(
    free.map(({ id }) => [leafKey(leavesUnder(id).filter((leaf) => named.has(leaf))), id]),
  )
  const used = new Set<number>()

  /** A node without a name is the one that has the same leaves already, and the root is the family's own. */
  function existing(clade: Matched): number | undefined {
    if (clade.name !== undefined) return undefined
    const same = groups.get(leafKey(leavesOf(clade).map(({ id }) => id!)))
    if (same !== undefined || clade !== tree) return used.has(same!) ? undefined : same
    const spare = family.languages.filter(
      ({ id, reconstructed }) => reconstructed && !named.has(id) && !family.isPlaced(id),
    )
    const root = family.target ?? (spare.length === 1 ? spare[0]!.id : null)
    const isOwn = root !== null && !named.has(root) && !(family.hasTree && family.isPlaced(root))
    return isOwn ? root : above !== null && !named.has(above) && spansChildren(above) ? above : undefined
  }

  function spansChildren(node: number): boolean {
    return family.childrenOf(node).every((child) => [...named].some((id) => family.descends(id, child.id)))
  }

  function place(clade: Matched): number {
    const id = clade.id ?? existing(clade) ?? add(clade)
    used.add(id)
    for (const child of clade.children) parents.set(place(child), id)
    return id
  }

  const root = place(tree)
  // The tree goes where its languages were: below the lowest of their ancestors that it does not hold itself.
  const line = above === null ? [] : [above, ...family.ancestorsOf(above)]
  const held = line.findLastIndex((id) => id === root || parents.has(id))
  const parent = line[held + 1] ?? null
  parents.set(root, parent)
  if (parent !== null && !family.hasTree) {
    for (const { id } of family.childrenOf(parent)) if (!parents.has(id)) parents.set(id, parent)
  }
  return { added, parents, root, pruned }
}

function matched(
  family: Languages,
  { root, source, prunes }: GivenTree,
): { tree: Matched; pruned: string[] } {
  const find = nameMatcher(family.languages)
  const seen = new Map<number | string, Clade>()
  const unknown: Clade[] = []
  const at = ({ place }: Clade): string => (place ? `${source}, ${place}` : source)

  function languageOf(clade: Clade, label: string): number | undefined {
    const isInner = clade.children.length > 0
    const proto = isInner ? find(`Proto-${glottologLabel(label).name}`) : []
    const direct = find(label)
    // A subgroup may go by the name of one of its languages, and its proto-language by the same Glottocode.
    const found =
      proto.length > 0 &&
      !direct.some(({ reconstructed }) => reconstructed) &&
      (direct.length === 0 || recursBelow(clade))
        ? proto
        : direct
    if (found.length > 1)
      throw new UserError(
        `${at(clade)}: “${label}” could be ${found.map(({ name }) => name).join(' or ')}. Write the whole name.`,
      )
    return found[0]?.id
  }

  const recursBelow = (clade: Clade): boolean => leavesOf(clade).some(({ name }) => name === clade.name)

  function match(clade: Clade): Matched[] {
    const isInner = clade.children.length > 0
    const label = isInner && clade.isBare && supportValue.test(clade.name ?? '') ? undefined : clade.name
    const children = clade.children.flatMap(match)
    if (label === undefined) {
      if (!isInner) throw new UserError(`${at(clade)}: a leaf has no name. Is there a comma too many?`)
      return children.length > 1 ? [{ children }] : children
    }
    const id = languageOf(clade, label)
    if (id === undefined && children.length === 0) {
      if (!isInner) unknown.push(clade)
      return []
    }
    const name = glottologLabel(clade.isBare ? label.replaceAll('_', ' ') : label)
      .name.normalize('NFC')
      .trim()
    const twin = seen.get(id ?? name.toLowerCase())
    if (twin) {
      const as = twin.name === label ? '' : `, as “${twin.name}”`
      throw new UserError(
        `${at(clade)}: “${label}” is in the tree twice${twin.place ? `. It is also at ${twin.place}` : ''}${as}.`,
      )
    }
    seen.set(id ?? name.toLowerCase(), clade)
    return [{ id, name, children }]
  }

  const [tree] = match(root)
  const pruned = unknown.map(({ name }) => name!)
  if (unknown[0] && !prunes) {
    const start = nameKey(pruned[0]!).slice(0, 3)
    const near = family.languages.filter(({ id, name }) => !seen.has(id) && nameKey(name).startsWith(start))
    throw new UserError(
      `${at(unknown[0])}: there is no language named “${pruned[0]}”.` +
        (near.length > 0 ? ` Is it ${someOf(near.map(({ name }) => name))}?` : '') +
        (pruned.length > 1 ? ` Also unknown: ${someOf(pruned.slice(1))}.` : '') +
        ' Correct the tree, or prune such leaves (on the command line, with --prune).',
    )
  }
  if (!tree?.children.length) throw new UserError(`${source} relates no two of the languages.`)
  return { tree, pruned }
}

/** What the linguist should know of a family that a tree has just been given to. */
export function treeRemarks(family: Languages): string[] {
  const names = (languages: readonly Named[]): string => someOf(languages.map(({ name }) => name))
  const strays = family.unplaced.filter(({ reconstructed, excluded }) => !reconstructed && !excluded)
  const apart = family.unplaced.filter(({ reconstructed }) => reconstructed)
  const barren = family.languages.filter(
    ({ id, reconstructed }) => reconstructed && family.isPlaced(id) && family.childrenOf(id).length === 0,
  )
  return [
    strays.length > 0 && `Not in the tree, and so counted as witnesses at every node: ${names(strays)}.`,
    apart.length > 0 && `Proto-languages that are not in the tree, and so count at no node: ${names(apart)}.`,
    barren.length > 0 &&
      `Proto-languages with no language below them, and so no witnesses of their own: ${names(barren)}.`,
  ].filter((remark) => remark !== false)
}
