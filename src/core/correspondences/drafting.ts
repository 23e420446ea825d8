import type { Word } from '../lexicon/cognates.ts'
import { tidyBoundaries } from '../phonology/segments.ts'
import { appendagesOf } from './appendages.ts'
import type { Pattern, Placement } from './postulates.ts'
import type { Site } from './sites.ts'

type Placements = ReadonlyMap<Site, Placement>

/** The proto-sound that a set's draft has at one of its sites: empty for none, and null while that is open. */
export function draftedSounds(sites: readonly Site[], placements: Placements): (site: Site) => string | null {
  const appendages = appendagesOf(sites, placements)
  return (site) => (appendages.has(site) ? '' : (placements.get(site)?.pattern.proto ?? null))
}

/** The protoform that the assigned patterns spell out for a set's sites. Null while any of them is unassigned. */
export function draftOf(sites: readonly Site[], placements: Placements): Word | null {
  const segments: string[] = []
  const appendages = appendagesOf(sites, placements)
  for (const site of sites) {
    if (appendages.has(site)) continue
    if (site.boundary) segments.push(site.boundary)
    if (!site.compared) continue
    const proto = placements.get(site)?.pattern.proto ?? null
    if (proto === null) return null
    if (proto !== '') segments.push(...proto.split(' '))
  }
  const tidy = tidyBoundaries(segments)
  return tidy.length > 0 ? tidy : null
}

export interface Usefulness {
  /** The sets that lack only this pattern. */
  completes: number
  /** Each of its sets counts for 1 divided by the number of patterns that the set still lacks. */
  score: number
}

/** How far assigning each open pattern would bring the sets towards their drafts. */
export function usefulnessOf(
  sets: Iterable<readonly Site[]>,
  placements: Placements,
): Map<Pattern, Usefulness> {
  const found = new Map<Pattern, Usefulness>()
  for (const sites of sets) {
    const patterns = sites.flatMap((site) => placements.get(site)?.pattern ?? [])
    const open = new Set(patterns.filter(({ proto }) => proto === null))
    for (const pattern of open) {
      const { completes, score } = found.get(pattern) ?? { completes: 0, score: 0 }
      found.set(pattern, { completes: completes + Number(open.size === 1), score: score + 1 / open.size })
    }
  }
  return found
}
