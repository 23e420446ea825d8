import type { Change } from './candidates.ts'
import { type Condition, ConditionFinder, everywhere, holds, leastSupport, notationOf } from './conditions.ts'
import { nothing, type Site } from './sites.ts'

export interface ConditionedChange extends Change {
  condition: Condition
}

/** Nasality and length, which vowels tend to gain or lose as a class. */
const marks = ['\u0303', 'ː']
/** A change counts as one of a class if this many different sounds show it. */
const fewestMembers = 3

/** The classes that may be lost as a whole, each with the share of its sites that must show the loss. */
const losable = [
  { name: 'V', kinds: ['vowel'], leastShare: 0.65 },
  { name: 'C', kinds: ['consonant', 'glide'], leastShare: 0.85 },
]

/** What two like sounds do when they meet. These are tried on every language. */
export const contractions: ConditionedChange[] = [
  { from: 'V₁ V₁', to: 'V₁ː', condition: everywhere },
  { from: 'V₁ V₁', to: 'V₁', condition: everywhere },
  { from: 'C₁ C₁', to: 'C₁ː', condition: everywhere },
  { from: 'C₁ C₁', to: 'C₁', condition: everywhere },
]

/** The changes of sites that all have one `from`. */
function changesOf(sites: readonly Site[]): ConditionedChange[] {
  if (sites.filter(({ from, to }) => from !== to).length < leastSupport) return []
  const { from, older } = sites[0]!
  const heedsVowels = (outcome: string): boolean =>
    older?.kind === 'vowel' &&
    sites.some(({ to, newer }) => to === outcome && newer.some(({ isNucleus }) => isNucleus))
  return new ConditionFinder(sites)
    .listFor(
      sites.map(({ to }) => to),
      from,
      heedsVowels,
    )
    .filter(({ condition }) => from !== nothing || notationOf(condition) !== '')
    .map(({ outcome, condition }) => ({ from, to: outcome, condition }))
}

/** The changes of each sound by itself, the commonest sound first. */
export function changesOfSounds(sites: readonly Site[]): ConditionedChange[] {
  return [...Map.groupBy(sites, ({ from }) => from).values()]
    .sort((left, right) => right.length - left.length)
    .flatMap(changesOf)
}

/** Losses that befall all vowels or all consonants, as in V > ∅ / _ #, and the sites that they leave to explain. */
function lossesOfClasses(sites: readonly Site[]): [ConditionedChange[], readonly Site[]] {
  const changes: ConditionedChange[] = []
  const explained = new Set<Site>()
  const isLost = ({ to }: Site): boolean => to === nothing
  const share = (some: readonly Site[]): number => some.filter(isLost).length / some.length
  const bySound = Map.groupBy(sites, ({ from }) => from)
  // A sound that is lost everywhere says nothing of its class.
  const lasting = new Set([...bySound].flatMap(([from, own]) => (share(own) < 0.8 ? from : [])))
  for (const { name, kinds, leastShare } of losable) {
    const members = sites.filter(
      ({ older, from }) => older && kinds.includes(older.kind) && lasting.has(from),
    )
    for (const change of changesOf(
      members.map((site) => ({ ...site, from: name, to: isLost(site) ? nothing : name })),
    )) {
      const covered = members.filter((site) => !explained.has(site) && holds(change.condition, site))
      const sounds = new Set(covered.filter(isLost).map(({ from }) => from))
      if (sounds.size < fewestMembers || share(covered) < leastShare) continue
      changes.push(change)
      for (const site of covered) explained.add(site)
    }
  }
  return [changes, sites.filter((site) => !explained.has(site))]
}

/** As `changesOfSounds`, but what the members of a class do alike is one change, as in V > Ṽ or V > ∅. */
export function changesOfClasses(all: readonly Site[]): ConditionedChange[] {
  const [losses, sites] = lossesOfClasses(all)
  const vowels = sites.filter(({ older }) => older?.kind === 'vowel')
  const pooled = new Set<Site>()
  const pools: Site[][] = []
  for (const mark of marks) {
    for (const isGain of [true, false]) {
      const able = vowels.filter(({ older }) => older!.key.includes(mark) !== isGain)
      const changes = ({ newer }: Site): boolean =>
        newer.length === 1 && newer[0]!.kind === 'vowel' && newer[0]!.key.includes(mark) === isGain
      const bare = (key: string): string => key.replace(mark, '')
      const alone = able.filter((site) => changes(site) && bare(site.older!.key) === bare(site.newer[0]!.key))
      if (new Set(alone.map(({ from }) => from)).size < fewestMembers) continue
      const marked = `V${mark}`.normalize()
      const [from, to] = isGain ? ['V', marked] : [marked, 'V']
      const kept = able.filter(({ newer }) => newer.length === 1)
      pools.push(kept.map((site) => ({ ...site, from, to: changes(site) ? to : from })))
      for (const site of alone) pooled.add(site)
    }
  }
  const rest = sites.map((site) => (pooled.has(site) ? { ...site, to: site.from } : site))
  return [...changesOfSounds(rest), ...losses, ...pools.flatMap(changesOf)]
}
