import { contextsOf } from '../../correspondences/environments.ts'
import { tally } from '../../correspondences/tally.ts'
import { mean, sum } from '../../math/numbers.ts'
import type { ProtoSite } from './descent.ts'

type Condition = Partial<Record<'preceding' | 'following' | 'nextVowel', string>>

/** Sites of one proto-sound that every language treats alike. They meet its condition, and that of no earlier one. */
export interface Context {
  condition: Condition
  sites: ProtoSite[]
}

/** Some sites, parted into those that meet a condition and the rest. */
export type Division = [inner: Context, rest: Context]

/** A reflex is regular if it is found in so many sets, and in this share of its sites. */
const [leastSets, leastShare] = [2, 0.6]
/** A condition must explain so many more reflexes of some language, and leave no doubt about the one it conditions. */
const [leastGain, leastPrecision] = [3, 0.75]
const mostConditions = 5

export interface Reflex {
  /** Null where no reflex is regular. */
  sound: string | null
  /** The share of the sites that each reflex has. */
  shares: Map<string, number>
  /** The sets that have the regular one. */
  sets: number[]
}

export function reflexAt(sites: readonly ProtoSite[], language: number): Reflex {
  const attested = sites.filter(({ reflexes }) => reflexes[language] !== null)
  const counts = tally(attested.map(({ reflexes }) => reflexes[language]!))
  const shares = new Map(counts.map(([sound, count]) => [sound, count / attested.length]))
  const [sound, share] = [...shares][0] ?? ['', 0]
  const sets = [
    ...new Set(attested.flatMap(({ set, reflexes }) => (reflexes[language] === sound ? set : []))),
  ]
  return sets.length >= leastSets && share >= leastShare
    ? { sound, shares, sets }
    : { sound: null, shares, sets: [] }
}

const meets = (site: ProtoSite, condition: Condition): boolean =>
  Object.entries(condition).every(([side, context]) => {
    const neighbour = site[side as keyof Condition]
    return neighbour !== null && contextsAround(neighbour).includes(context)
  })

const known = new Map<string, string[]>()
function contextsAround(neighbour: string): string[] {
  if (!known.has(neighbour)) known.set(neighbour, contextsOf(neighbour))
  return known.get(neighbour)!
}

/** The conditions that narrow `outer` on one side, or to the place between vowels, with the sites that meet them. */
function narrowings({ condition: outer, sites }: Context): Context[] {
  const found = new Map<string, Context>()
  for (const side of ['following', 'preceding', 'nextVowel'] as const) {
    if (outer[side === 'following' ? 'nextVowel' : 'following'] && side !== 'preceding') continue
    for (const site of sites) {
      for (const context of site[side] === null ? [] : contextsAround(site[side])) {
        const key = `${side} ${context}`
        if (!found.has(key)) found.set(key, { condition: { ...outer, [side]: context }, sites: [] })
        found.get(key)!.sites.push(site)
      }
    }
  }
  const medial = { preceding: 'V', following: 'V' }
  const between = { condition: { ...medial, ...outer }, sites: sites.filter((site) => meets(site, medial)) }
  return [...found.values(), between].filter(
    (each) => each.sites.length >= leastGain && each.sites.length < sites.length,
  )
}

function countsIn(sites: readonly ProtoSite[], language: number): Map<string, number> {
  const counts = new Map<string, number>()
  for (const { reflexes } of sites) {
    const reflex = reflexes[language] ?? null
    if (reflex !== null) counts.set(reflex, (counts.get(reflex) ?? 0) + 1)
  }
  return counts
}

const entropyOf = (counts: readonly number[], total = sum(counts)): number =>
  sum(counts.map((count) => (count > 0 ? count * Math.log(total / count) : 0)))

/** How much likelier a language's reflexes are once some sites are set apart, if that changes the usual one; else 0. */
function gainOf(all: ReadonlyMap<string, number>, inside: ReadonlyMap<string, number>): number {
  const sides = [[...inside.values()], [...all].map(([reflex, count]) => count - (inside.get(reflex) ?? 0))]
  const most = (counts: Iterable<number>): number => Math.max(0, ...counts)
  if (sum(sides.map(most)) - most(all.values()) < leastGain) return 0
  if (!sides.some((counts) => most(counts) >= leastPrecision * sum(counts))) return 0
  // Of the many conditions that are tried, chance favours a few: the more sites and reflexes, the more so.
  const penalty = Math.log(sum([...all.values()])) + all.size
  return Math.max(0, entropyOf([...all.values()]) - sum(sides.map((counts) => entropyOf(counts))) - penalty)
}

function changedShare(sites: readonly ProtoSite[]): number {
  return mean(
    sites.flatMap(({ sound, reflexes }) =>
      reflexes.flatMap((reflex) => (reflex === null ? [] : Number(reflex !== sound))),
    ),
  )
}

function bestSplit(context: Context): { inner: Context; gain: number } | null {
  const varying = context.sites[0]!.reflexes.map((_, language) => ({
    language,
    all: countsIn(context.sites, language),
  })).filter(({ all }) => [...all.values()].filter((count) => count >= leastGain).length > 1)
  let best = null
  for (const inner of varying.length > 0 ? narrowings(context) : []) {
    let gain = 0
    for (const { language, all } of varying) gain += gainOf(all, countsIn(inner.sites, language))
    // Of two ways to say one division, the better names the place where the sound changes.
    if (gain > 0) gain += 1e-6 * changedShare(inner.sites)
    if (gain > (best?.gain ?? 0)) best = { inner, gain }
  }
  return best
}

/**
 * Parts the sites of one proto-sound by the conditions that its reflexes depend on, as a decision list. One list serves
 * all languages, so that they are compared on the same words. The last context has no condition.
 */
export function contextsFor(sites: ProtoSite[]): { list: Context[]; divisions: Division[] } {
  const divisions: Division[] = []
  const entry = (context: Context): { context: Context; split: ReturnType<typeof bestSplit> } => ({
    context,
    split: bestSplit(context),
  })
  const list = [entry({ condition: {}, sites })]
  while (list.length <= mostConditions) {
    const next = list.reduce((best, each) =>
      (each.split?.gain ?? 0) > (best.split?.gain ?? 0) ? each : best,
    )
    if (!next.split) break
    const inside = new Set(next.split.inner.sites)
    const rest = { ...next.context, sites: next.context.sites.filter((site) => !inside.has(site)) }
    list.splice(list.indexOf(next), 1, entry(next.split.inner), entry(rest))
    divisions.push([next.split.inner, rest])
  }
  return { list: list.map(({ context }) => context), divisions }
}

export function notationOf({ preceding = '', following = '', nextVowel }: Condition): string {
  return `${preceding}_${nextVowel ? `C₀${nextVowel}` : following}`
}

/** Where some contexts of a list hold, as in ` / _i, _e except #_`. Empty if that is everywhere. */
export function environmentOf(chosen: readonly Context[], list: readonly Context[]): string {
  const covers = (outer: Context, { sites }: Context): boolean =>
    sites.every((site) => meets(site, outer.condition))
  const widest = (contexts: readonly Context[]): string =>
    contexts
      .filter((each, index) => !contexts.slice(index + 1).some((later) => covers(later, each)))
      .map(({ condition }) => notationOf(condition))
      .join(', ')
  const excepted = list.filter(
    (other, index) =>
      !chosen.includes(other) &&
      list
        .slice(index + 1)
        .some((later) => chosen.includes(later) && other.sites.some((site) => meets(site, later.condition))),
  )
  const where = chosen.includes(list.at(-1)!) ? '' : ` / ${widest(chosen)}`
  return where + (excepted.length > 0 ? ` except ${widest(excepted)}` : '')
}
