import { fitOf, nearMiss, SoundsIndex, strictly, type Weighted } from './matching.ts'
import { keyOf, type Sounds } from './sites.ts'

/** A pattern as the data show it, before the linguist has had a say. */
export interface Cluster extends Weighted {
  key: string
}

interface Group extends Weighted {
  members: Weighted[]
}

/** A correspondence seen this often is a pattern of its own, however like another it is. */
export const recurrent = 3
/** In a large lexicon slips recur too, so it also needs this share of the other's sites. */
const recurrentShare = 0.02

/**
 * The cluster of each column. Columns that agree wherever both have a form are gathered greedily into cliques
 * (List 2019, "Automatic inference of sound correspondence patterns across multiple languages"): `p f ?` and
 * `p ? b` give `p f b`. A rare clique then joins a commoner one that it nearly matches, and each column goes to the
 * cluster that it fits best. Rare sounds that nearly all languages lack share one cluster of gaps.
 */
export function clustersOf(columns: readonly Sounds[]): Cluster[] {
  const distinct = new Map<string, Weighted>()
  const kinds: Weighted[] = []
  for (const sounds of columns) {
    const key = keyOf(sounds)
    if (!distinct.has(key)) distinct.set(key, { sounds, weight: 0 })
    kinds.push(distinct.get(key)!)
    kinds.at(-1)!.weight++
  }
  const ordered = fullestFirst([...distinct.values()])
  const groups = absorbRare(cliquesOf(ordered))

  const index = new SoundsIndex<Cluster>()
  const byKey = new Map<string, Cluster>()
  const clusterFor = (sounds: Sounds, weight: number): Cluster => {
    const key = keyOf(sounds)
    if (!byKey.has(key)) byKey.set(key, index.add({ key, sounds, weight }))
    return byKey.get(key)!
  }
  for (const group of groups) clusterFor(consensusOf(group), group.weight)
  const chosen = new Map<Weighted, Cluster>()
  for (const kind of ordered) {
    const { sounds, weight } = kind
    const gaps = sounds.map(() => '')
    const near = index.best(sounds, nearMiss)
    const stray = fitOf(sounds, gaps, nearMiss) > (near ? fitOf(sounds, near.sounds, nearMiss) : -1)
    chosen.set(kind, stray ? clusterFor(gaps, 0) : (near ?? clusterFor(sounds, weight)))
  }
  return kinds.map((kind) => chosen.get(kind)!)
}

function fullestFirst<Item extends Weighted>(items: Item[]): Item[] {
  return items
    .map((item) => ({ item, attested: item.sounds.filter((sound) => sound !== null).length }))
    .sort((left, right) => right.attested - left.attested || right.item.weight - left.item.weight)
    .map(({ item }) => item)
}

function cliquesOf(kinds: Weighted[]): Group[] {
  const cliques = new SoundsIndex<Group>()
  for (const kind of kinds) {
    const { sounds } = kind
    const clique = cliques.best(sounds, strictly) ?? cliques.add({ sounds, weight: 0, members: [] })
    cliques.fill(clique, sounds)
    clique.weight += kind.weight
    clique.members.push(kind)
  }
  return cliques.entries
}

function absorbRare(cliques: Group[]): Group[] {
  const leaders = new SoundsIndex<Group>()
  const commonestFirst = cliques.toSorted((left, right) => right.weight - left.weight)
  for (const clique of commonestFirst) {
    const { sounds, weight } = clique
    const gaps = sounds.map(() => '')
    if (weight < recurrent && fitOf(sounds, gaps, nearMiss) >= 0) continue
    const leader = leaders.best(
      sounds,
      nearMiss,
      (other) => weight < Math.max(recurrent, other.weight * recurrentShare),
    )
    if (leader) leader.members.push(...clique.members)
    else leaders.add(clique)
  }
  return leaders.entries
}

/** Each language's commonest reflex among a group's members. */
function consensusOf({ sounds, members }: Group): Sounds {
  if (members.length === 1) return sounds
  return sounds.map((_, language) => {
    const counts = new Map<string, number>()
    let best: string | null = null
    for (const member of members) {
      const sound = member.sounds[language] ?? null
      if (sound !== null) counts.set(sound, (counts.get(sound) ?? 0) + member.weight)
    }
    for (const [sound, count] of counts) if (best === null || count > counts.get(best)!) best = sound
    return best
  })
}
