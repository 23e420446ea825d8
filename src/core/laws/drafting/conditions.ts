import { tally } from '../../correspondences/tally.ts'
import { byPhoneticOrder } from '../../phonology/order.ts'
import { type Bits, both, either, include, noBits, shared, without } from './bits.ts'
import { type Context, type Side, type Surroundings } from './contexts.ts'

/** On each side, the contexts of which one must hold. An empty side asks nothing. */
export type Condition = Surroundings

export const everywhere: Condition = { before: [], after: [] }

/** One side of a condition, with the places at which it holds. */
interface Half {
  contexts: Context[]
  cost: number
  places: Bits
}

interface Choice extends Record<Side, Half> {
  score: number
}

/** No rule rests on fewer sets than this. */
export const leastSupport = 2
/** By how much a rule's sets must outnumber its exceptions and the cost of its condition. */
const leastScore = 1.05
/** What it costs to add a member to a set, beyond the member's own cost: more than one word can repay. */
const widening = 0.7
/** A rule must fit more than this share of the places that it applies to. */
export const leastFit = 0.4
/** How many contexts on each side are tried together. */
const beam = 16

const sideCost = (contexts: readonly Context[]): number =>
  contexts.reduce((sum, { cost }, index) => sum + cost + (index > 0 ? widening : 0), 0)

/** How many sets a condition must gain to be worth saying. */
export const costOf = ({ before, after }: Condition): number => sideCost(before) + sideCost(after)

export function holds({ before, after }: Condition, place: Surroundings): boolean {
  const fits = (asked: readonly Context[], found: readonly Context[]): boolean =>
    asked.length === 0 || asked.some((context) => found.includes(context))
  return fits(before, place.before) && fits(after, place.after)
}

/** As after the slash of a rule: `V _ {i, e}`. Empty if it asks nothing. */
export function notationOf({ before, after }: Condition, place = ' _ '): string {
  const listed = (contexts: readonly Context[]): string => {
    const sorted = contexts.toSorted((left, right) =>
      left.sound && right.sound
        ? byPhoneticOrder(left.sound, right.sound)
        : Number(left.neighbour === 'edge') - Number(right.neighbour === 'edge') ||
          Number(left.sound !== null) - Number(right.sound !== null),
    )
    const text = sorted.map((context) => context.text).join(', ')
    return contexts.length > 1 ? `{${text}}` : text
  }
  return before.length + after.length === 0 ? '' : `${listed(before)}${place}${listed(after)}`.trim()
}

/** Whether contexts make a natural set: neighbours of one kind, at most one of them a class, and perhaps the edge. */
export function isNatural(contexts: readonly Context[]): boolean {
  const sounds = contexts.filter(({ neighbour }) => neighbour !== 'edge')
  return (
    sounds.every(({ neighbour }) => neighbour !== null && neighbour === sounds[0]!.neighbour) &&
    sounds.filter(({ sound }) => sound === null).length <= 1
  )
}

/** The best condition that the `wanted` places have and the `harmed` ones do not, and that fits enough `open` places. */
function bestChoice(halves: Record<Side, Half[]>, wanted: Bits, harmed: Bits, open: Bits): Choice | null {
  const [good, bad] = [shared(wanted, wanted), shared(harmed, harmed)]
  if (good < leastSupport) return null
  const promising = (side: Side): Half[] => {
    const [anywhere, ...others] = halves[side]
    const ranked = others.flatMap((half) => {
      const kept = shared(half.places, wanted)
      if (kept < leastSupport) return []
      // Information gain, as in FOIL (Quinlan 1990).
      const purity = kept / (kept + shared(half.places, harmed))
      return { half, gain: kept * Math.log((purity * (good + bad)) / good) - half.cost }
    })
    ranked.sort((left, right) => right.gain - left.gain)
    return [anywhere!, ...ranked.slice(0, beam).map(({ half }) => half)]
  }
  let best: Choice | null = null
  const consider = (before: Half, afters: readonly Half[]): void => {
    const [hits, misses] = [both(before.places, wanted), both(before.places, harmed)]
    const reach = both(before.places, open)
    for (const after of afters) {
      const support = shared(after.places, hits)
      const most = support - before.cost - after.cost
      if (support < leastSupport || most <= (best?.score ?? leastScore)) continue
      if (support < leastFit * shared(after.places, reach)) continue
      const score = most - shared(after.places, misses)
      if (score > (best?.score ?? leastScore)) best = { before, after, score }
    }
  }
  const afters = promising('after')
  for (const before of promising('before')) consider(before, afters)

  const widened = (side: Side, own: Half): Half[] =>
    halves[side].slice(1).flatMap((other) => {
      if (!own.contexts[0]?.neighbour || !other.contexts[0]!.neighbour) return []
      const contexts = [...own.contexts, ...other.contexts]
      if (!isNatural(contexts) || !shared(other.places, wanted)) return []
      return { contexts, cost: sideCost(contexts), places: either(own.places, other.places) }
    })
  for (let last: Choice | null = null; best !== last;) {
    const { before, after } = (last = best as Choice | null)!
    consider(before, widened('after', after))
    for (const wider of widened('before', before)) consider(wider, [after])
  }
  return best
}

/** An outcome with the condition under which it is found. */
export interface Conditioned {
  outcome: string
  condition: Condition
}

/** Finds what conditions the outcomes of one sound. Drafted laws and the table of proto-sounds both go by it. */
export class ConditionFinder {
  readonly #size: number
  readonly #halves: Record<Side, Half[]>

  constructor(places: readonly Surroundings[]) {
    this.#size = places.length
    const halvesOn = (side: Side): Half[] => {
      const found = new Map<Context, Half>()
      places.forEach((place, index) => {
        for (const context of place[side]) {
          let half = found.get(context)
          if (!half)
            found.set(
              context,
              (half = { contexts: [context], cost: context.cost, places: noBits(places.length) }),
            )
          include(half.places, index)
        }
      })
      return [{ contexts: [], cost: 0, places: this.#where(() => true) }, ...found.values()]
    }
    this.#halves = { before: halvesOn('before'), after: halvesOn('after') }
  }

  /**
   * A decision list (Rivest 1987) for the outcomes at the places, null where a place is no evidence. The rarer get
   * their conditions first, and `elsewhere` gets none. `heedsVowels` tells which outcomes a distant vowel may cause.
   */
  listFor(
    outcomes: readonly (string | null)[],
    elsewhere: string,
    heedsVowels: (outcome: string) => boolean,
  ): Conditioned[] {
    const order = tally(outcomes.filter((outcome) => outcome !== null))
      .flatMap(([outcome, count]) => (count >= leastSupport && outcome !== elsewhere ? outcome : []))
      .reverse()
    let open = this.#where((index) => outcomes[index] !== null)
    const found: Conditioned[] = []
    order.forEach((outcome, rank) => {
      const later = new Set<string | null>([elsewhere, ...order.slice(rank + 1)])
      const wanted = this.#where((index) => outcomes[index] === outcome)
      const harmed = this.#where((index) => later.has(outcomes[index]!))
      const isHarmony = heedsVowels(outcome)
      const allowed = (side: Side): Half[] =>
        this.#halves[side].filter(({ contexts }) => isHarmony || !contexts[0]?.isHarmonic)
      const halves = { before: allowed('before'), after: allowed('after') }
      for (;;) {
        const choice = bestChoice(halves, both(wanted, open), both(harmed, open), open)
        if (!choice) break
        found.push({ outcome, condition: { before: choice.before.contexts, after: choice.after.contexts } })
        open = without(open, both(choice.before.places, choice.after.places))
      }
    })
    return found
  }

  #where(fits: (index: number) => boolean): Bits {
    const bits = noBits(this.#size)
    for (let index = 0; index < this.#size; index++) if (fits(index)) include(bits, index)
    return bits
  }
}
