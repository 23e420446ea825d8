import { tally } from '../../correspondences/tally.ts'
import { type Bits, both, either, include, noBits, shared, without } from './bits.ts'
import type { Context, Side } from './contexts.ts'
import { nothing, type Site } from './sites.ts'

/** A rule in the making, in the notation of rules. An empty side asks nothing. */
export interface Change extends Record<Side, string> {
  from: string
  to: string
}

/** One side of an environment, with the sites at which it holds. It holds if any of its contexts does. */
interface Condition {
  contexts: Context[]
  cost: number
  sites: Bits
}

interface Choice extends Record<Side, Condition> {
  score: number
}

/** No rule rests on fewer sets than this. */
export const leastSupport = 2
/** By how much a rule's sets must outnumber its exceptions and the cost of its environment. */
const leastScore = 1.05
/** What it costs to add a member to a set, beyond the member's own cost: more than one word can repay. */
const widening = 0.7
/** How many conditions on each side are tried together. */
const beam = 16

/** The best environment for a change that `wanted` sites have and `harmed` sites do not. */
function bestEnvironment(conditions: Record<Side, Condition[]>, wanted: Bits, harmed: Bits): Choice | null {
  const promising = (side: Side): Condition[] => {
    const [anywhere, ...others] = conditions[side]
    const [good, bad] = [shared(wanted, wanted), shared(harmed, harmed)]
    const ranked = others.flatMap((condition) => {
      const kept = shared(condition.sites, wanted)
      if (kept < leastSupport) return []
      // Information gain, as in FOIL (Quinlan 1990).
      const purity = kept / (kept + shared(condition.sites, harmed))
      return { condition, gain: kept * Math.log((purity * (good + bad)) / good) - condition.cost }
    })
    ranked.sort((left, right) => right.gain - left.gain)
    return [anywhere!, ...ranked.slice(0, beam).map(({ condition }) => condition)]
  }
  let best: Choice | null = null
  const consider = (before: Condition, afters: readonly Condition[]): void => {
    const [good, bad] = [both(before.sites, wanted), both(before.sites, harmed)]
    for (const after of afters) {
      const support = shared(after.sites, good)
      if (support < leastSupport || support - before.cost - after.cost <= (best?.score ?? leastScore))
        continue
      const score = support - shared(after.sites, bad) - before.cost - after.cost
      if (score > (best?.score ?? leastScore)) best = { before, after, score }
    }
  }
  const afters = promising('after')
  for (const before of promising('before')) consider(before, afters)

  const widened = (side: Side, own: Condition): Condition[] =>
    conditions[side]
      .filter(
        ({ contexts, sites }) =>
          contexts[0]?.isNeighbour && own.contexts[0]?.isNeighbour && shared(sites, wanted),
      )
      .map((other) => ({
        contexts: [...own.contexts, ...other.contexts],
        cost: own.cost + other.cost + widening,
        sites: either(own.sites, other.sites),
      }))
  for (let last: Choice | null = null; best !== last;) {
    const { before, after } = (last = best as Choice | null)!
    consider(before, widened('after', after))
    for (const wider of widened('before', before)) consider(wider, [after])
  }
  return best
}

function conditionsOn(side: Side, sites: readonly Site[], anywhere: Bits): Condition[] {
  const found = new Map<Context, Condition>()
  for (const site of sites) {
    if (site.to === site.from) continue
    for (const context of site[side])
      if (!found.has(context))
        found.set(context, { contexts: [context], cost: context.cost, sites: noBits(sites.length) })
  }
  sites.forEach((site, index) => {
    for (const context of site[side]) {
      const condition = found.get(context)
      if (condition) include(condition.sites, index)
    }
  })
  return [{ contexts: [], cost: 0, sites: anywhere }, ...found.values()]
}

function notationOf({ contexts }: Condition): string {
  const listed = contexts.map(({ text }) => text).join(', ')
  return contexts.length > 1 ? `{${listed}}` : listed
}

/**
 * A decision list (Rivest 1987) for the sites of one sound. The rarer outcomes get their environments first, and the
 * commonest takes what is left.
 */
export function changesOf(sites: readonly Site[]): Change[] {
  const { from } = sites[0]!
  const outcomes = tally(sites.map(({ to }) => to)).filter(([, count]) => count >= leastSupport)
  const changes = outcomes.map(([to]) => to).filter((to) => to !== from)
  if (changes.length === 0) return []
  const having = (fits: (site: Site) => boolean): Bits => {
    const bits = noBits(sites.length)
    sites.forEach((site, index) => fits(site) && include(bits, index))
    return bits
  }
  let open = having(() => true)
  const conditions = {
    before: conditionsOn('before', sites, open),
    after: conditionsOn('after', sites, open),
  }
  const found: Change[] = []
  const order = changes.toReversed()
  order.forEach((to, rank) => {
    const wanted = having((site) => site.to === to)
    const later = new Set([from, ...order.slice(rank + 1)])
    const harmed = having((site) => later.has(site.to))
    for (;;) {
      const choice = bestEnvironment(conditions, both(wanted, open), both(harmed, open))
      if (!choice) break
      const [before, after] = [notationOf(choice.before), notationOf(choice.after)]
      if (from === nothing && before + after === '') break
      found.push({ from, to, before, after })
      open = without(open, both(choice.before.sites, choice.after.sites))
    }
  })
  return found
}
