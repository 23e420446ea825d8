import { type Syllable, syllablesAt } from '../tones/syllables.ts'
import { type Cluster, recurrent } from './clustering.ts'
import { type Condition, holds, isSlot } from './environments.ts'
import { fitOf, nearMiss, SoundsIndex, strictly, type Weighted } from './matching.ts'
import { keyOf, type Site, type Sounds, typicalSound } from './sites.ts'

/** A correspondence by language id, as it is stored. */
export interface Signature {
  reflexes: Record<number, string>
  /** Taken out of a commoner pattern, so it stands only for the columns that fit it better. */
  detached?: boolean
}

/** What the linguist has said of a pattern. It names sounds and conditions only, so it outlasts any realignment. */
export interface Postulate {
  /** Null until it is stored. */
  id: number | null
  /** Several, where patterns were merged. */
  signatures: readonly Signature[]
  /** Segments joined by spaces; empty for an inserted sound, and null while it is unassigned. */
  proto: string | null
  /** Environments with a proto-sound of their own. The first that holds counts. */
  splits: readonly { condition: Condition; proto: string | null }[]
}

/** A row of the table of patterns: a cluster, several merged, or the part of them in one environment. */
export interface Pattern {
  /** Made of its sounds and condition. */
  key: string
  /** One correspondence, or several where patterns were merged. */
  variants: Sounds[]
  postulate: Postulate
  /** Which of the postulate's splits this is. */
  split: number | null
  proto: string | null
  sites: Site[]
}

/** A site's pattern, and the reflexes that the pattern expects there. */
export interface Placement {
  pattern: Pattern
  expected: Sounds
}

interface Claim extends Weighted {
  postulate: Postulate
  detached: boolean
}

export function signatureOf(sounds: Sounds, languages: readonly number[]): Signature {
  const pairs = languages.flatMap((id, index) => (sounds[index] === null ? [] : [[id, sounds[index]]]))
  return { reflexes: Object.fromEntries(pairs) as Signature['reflexes'] }
}

export interface Placing {
  patterns: Pattern[]
  placements: Map<Site, Placement>
  /** By the set's accepted protoform, else by the assigned proto-sounds, else by the commonest reflexes. */
  syllableAt(site: Site): Syllable
}

/** Sorts sites, each given with its cluster, into patterns as the postulates say. `sitesIn` gives all the sites of a set. */
export function placeSites(
  clustered: ReadonlyMap<Site, Cluster>,
  postulates: readonly Postulate[],
  languages: readonly number[],
  sitesIn: (set: number) => readonly Site[] = (set) =>
    [...clustered.keys()].filter((site) => site.set === set),
): Placing {
  const claims = postulates.flatMap((postulate) =>
    postulate.signatures.map(({ reflexes, detached = false }) => {
      return { postulate, detached, weight: 0, sounds: languages.map((id) => reflexes[id] ?? null) }
    }),
  )
  const { owners, loose } = matchClaims(new Set(clustered.values()), claims)
  const claimed = new Map<Site, { cluster: Cluster; postulate?: Postulate; expected: Sounds }>()
  for (const [site, cluster] of clustered) {
    const owner = owners.get(cluster)
    const rival = loose.best(site.sounds, nearMiss)
    const fit = (sounds: Sounds): number => fitOf(site.sounds, sounds, nearMiss)
    const taken =
      rival &&
      (fit(rival.sounds) > fit(cluster.sounds) || (!owner && !rival.detached && cluster.weight < recurrent))
    const postulate = (taken ? rival : owner)?.postulate
    const expected = taken ? rival.sounds : cluster.sounds
    claimed.set(site, { cluster, postulate, expected })
  }
  const syllableAt = syllableFinder(sitesIn, (site) => {
    const { postulate } = claimed.get(site) ?? {}
    const assigned = (postulate?.splits.find(({ condition }) => holds(condition, site)) ?? postulate)?.proto
    return site.proto ?? assigned ?? typicalSound(site)
  })
  const parts = new Map<Postulate | Cluster, Map<number, Pattern>>()
  const placements = new Map<Site, Placement>()
  for (const [site, { cluster, postulate, expected }] of claimed) {
    const split =
      postulate?.splits.findIndex(({ condition }) =>
        holds(condition, isSlot(condition.side) ? { ...site, ...syllableAt(site) } : site),
      ) ?? -1
    const known = parts.get(postulate ?? cluster) ?? new Map<number, Pattern>()
    parts.set(postulate ?? cluster, known)
    if (!known.has(split)) {
      const signatures = [signatureOf(expected, languages)]
      known.set(
        split,
        patternOf(postulate ?? { id: null, signatures, proto: null, splits: [] }, split, languages),
      )
    }
    const pattern = known.get(split)!
    if (!pattern.variants.includes(expected)) pattern.variants.push(expected)
    pattern.sites.push(site)
    placements.set(site, { pattern, expected })
  }
  return { patterns: [...parts.values()].flatMap((known) => [...known.values()]), placements, syllableAt }
}

/** A set is cut into syllables when it is first asked about. */
export function syllableFinder(
  sitesIn: (set: number) => readonly Site[],
  soundAt: (site: Site) => string,
): (site: Site) => Syllable {
  const known = new Map<Site, Syllable>()
  return (site) => {
    if (!known.has(site)) {
      const sites = sitesIn(site.set)
      const at = syllablesAt(sites.flatMap((each) => [each.boundary ?? '', soundAt(each)]))
      sites.forEach((each, index) => known.set(each, at(index * 2 + 1)))
    }
    return known.get(site)!
  }
}

function patternOf(postulate: Postulate, index: number, languages: readonly number[]): Pattern {
  const split = postulate.splits[index]
  const [first] = postulate.signatures
  const key = JSON.stringify([languages.map((id) => first?.reflexes[id]), first?.detached, split?.condition])
  return {
    key,
    postulate,
    variants: [],
    sites: [],
    split: split ? index : null,
    proto: (split ?? postulate).proto,
  }
}

/**
 * Finds the clusters that each stored correspondence stands for today: the one with its very sounds, else those
 * compatible with it, as after a language is added, else the nearest, as after its commonest reflex has shifted. Those left `loose`
 * compete for single sites.
 */
function matchClaims(
  clusters: ReadonlySet<Cluster>,
  claims: readonly Claim[],
): { owners: Map<Cluster, Claim>; loose: SoundsIndex<Claim> } {
  const byKey = new Map([...clusters].map((cluster) => [cluster.key, cluster]))
  const gaps = [...clusters].find(({ sounds }) => !sounds.some(Boolean))
  const owners = new Map<Cluster, Claim>()
  const unmatched = new Set(claims)
  const match = (cluster: Cluster | undefined, claim: Claim | undefined): void => {
    if (!cluster || !claim || owners.has(cluster)) return
    owners.set(cluster, claim)
    unmatched.delete(claim)
  }
  for (const claim of claims) match(claim.sounds.some(Boolean) ? byKey.get(keyOf(claim.sounds)) : gaps, claim)
  const present = new SoundsIndex(unmatched.size > 0 ? clusters : [])
  const adrift = new SoundsIndex<Claim>()
  for (const claim of unmatched) {
    if (claim.detached) continue
    // A sound that its language no longer has anywhere was respelled, and says nothing any more.
    claim.sounds = claim.sounds.map((sound, language) =>
      sound && !present.has(language, sound) ? null : sound,
    )
    adrift.add(claim)
  }
  if (adrift.entries.length > 0) {
    for (const cluster of clusters) match(cluster, adrift.best(cluster.sounds, strictly))
    for (const claim of adrift.entries) {
      if (unmatched.has(claim))
        match(
          present.best(claim.sounds, nearMiss, (cluster) => !owners.has(cluster)),
          claim,
        )
    }
  }
  return { owners, loose: new SoundsIndex(unmatched) }
}
