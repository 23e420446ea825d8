// A proto-sound whose exceptions go together, and so make a second regular correspondence.
import { governing, type Occurrence, type Outcome, Reflexes } from '../correspondences/reflexes.ts'
import type { Sounds } from '../correspondences/sites.ts'
import { tally } from '../correspondences/tally.ts'
import { ConditionFinder, costOf, holds } from '../laws/drafting/conditions.ts'
import { mean, sum } from '../math/numbers.ts'
import { kindOf } from '../phonology/ipa.ts'
import { leastSets, setCount, type Side, usualSounds } from './evidence.ts'

export interface SplitOffer {
  kind: 'split'
  /** The commoner part first. Both have the proto-sound as it stands. */
  sides: [Side, Side]
  /** The reflexes that are exceptions now, and how many fewer they would be. */
  irregular: number
  explained: number
  score: number
}

/** How many of the commonest exceptions a second correspondence is grown from, and how many of those are weighed in full. */
const [mostSeeds, mostWeighed] = [12, 2]
const rounds = 4
/** Each place that is moved must be learned by heart, which costs this much of an exception. */
const moveCost = 0.5
/** A gain of so many reflexes earns half of the score. */
const halfGain = 4

interface Account {
  /** For each place, the reflexes that the conditions lead one to expect. */
  expected: Map<Occurrence, Sounds>
  exceptions: number
  /** With the cost of the conditions. */
  cost: number
}

function accountOf({ sound, occurrences }: Side): Account {
  const reflexes = new Reflexes(sound, occurrences)
  const lists = occurrences[0]!.sounds.map((_, at) => reflexes.outcomes(at))
  const total = (of: (outcome: Outcome) => number): number => sum(lists.flat().map(of))
  const exceptions = total((outcome) => outcome.exceptions.length)
  return {
    expected: new Map(
      occurrences.map((at) => [at, lists.map((list) => governing(list, at)?.reflex ?? null)]),
    ),
    exceptions,
    cost: exceptions + total(({ condition }) => (condition ? costOf(condition) : 0)),
  }
}

/** A shared gap says less than a shared sound, since a form may simply be cut short. */
function fitOf({ sounds }: Occurrence, pattern: Sounds): number {
  let fit = 0
  sounds.forEach((sound, at) => {
    if (sound !== null && sound === pattern[at]) fit += sound === '' ? 0.5 : 1
  })
  return fit
}

/** Groups of places that one correspondence fits better than the conditions do, the most promising first. */
function rivalGroups({ occurrences }: Side, { expected }: Account): Occurrence[][] {
  const deviations = (place: Occurrence): string[] =>
    place.sounds.flatMap((sound, at) =>
      sound === null || sound === expected.get(place)![at] ? [] : `${at} ${sound}`,
    )
  const places = occurrences.map((place) => {
    return { place, deviations: deviations(place), fit: fitOf(place, expected.get(place)!) }
  })
  const grown = tally(places.flatMap((each) => each.deviations))
    .filter(([, count]) => count >= leastSets)
    .slice(0, mostSeeds)
    .map(([seed]) => {
      let group = places.filter((each) => each.deviations.includes(seed))
      let gain = 0
      for (let round = 0; round < rounds; round++) {
        const pattern = usualSounds(group.map(({ place }) => place))
        group = places.filter(({ place, fit }) => fitOf(place, pattern) > fit)
        gain = sum(group.map(({ place, fit }) => fitOf(place, pattern) - fit))
      }
      return { group: group.map(({ place }) => place), gain }
    })
  const distinct = new Map(grown.map(({ group, gain }) => [gain, group]))
  return [...distinct].sort(([left], [right]) => right - left).map(([, group]) => group)
}

/** The share of the daughters that tell two parts apart. A gap against a sound is more often a clipped form than a contrast. */
function breadthOf(sides: readonly [Side, Side]): number {
  const [first, second] = sides.map(({ occurrences }) => usualSounds(occurrences))
  const differences = first!.flatMap((sound, at) => {
    const other = second![at]
    if (sound === null || other === null) return []
    return sound === other ? 0 : sound === '' || other === '' ? 0.25 : 1
  })
  return differences.length > 0 ? mean(differences) : 0
}

/** Whether environments tell the correspondences of two parts apart, either way round, for less than half of what it costs to list the rarer. */
function isConditioned([more, fewer]: readonly [Side, Side]): boolean {
  const places = [...more.occurrences, ...fewer.occurrences]
  const [usual, rival] = [usualSounds(more.occurrences), usualSounds(fewer.occurrences)]
  const parts = places.map((place) => (fitOf(place, rival) > fitOf(place, usual) ? 'fewer' : 'more'))
  const finder = new ConditionFinder(places)
  return ['more', 'fewer'].some((elsewhere) => {
    const list = finder.listFor(parts, elsewhere, () => kindOf(more.sound) === 'vowel')
    const wrong = places.filter(
      (place, at) => list.some(({ condition }) => holds(condition, place)) === (parts[at] === elsewhere),
    )
    return wrong.length + sum(list.map(({ condition }) => costOf(condition))) < fewer.occurrences.length / 2
  })
}

/** The best way to take a proto-sound for two, if any leaves fewer exceptions than its conditions do. */
export function splitOffer(whole: Side): SplitOffer | null {
  const { sound, occurrences } = whole
  const before = accountOf(whole)
  const offers = rivalGroups(whole, before)
    .slice(0, mostWeighed)
    .flatMap((group): SplitOffer[] => {
      const moved = new Set(group)
      const parts = [occurrences.filter((place) => !moved.has(place)), group]
      if (parts.some((part) => setCount(part) < leastSets)) return []
      const [more, fewer] = parts.sort((left, right) => right.length - left.length)
      const sides: [Side, Side] = [
        { sound, occurrences: more! },
        { sound, occurrences: fewer! },
      ]
      if (isConditioned(sides)) return []
      const after = sides.map(accountOf)
      const saved = before.cost - sum(after.map(({ cost }) => cost))
      const gain = saved - moveCost * sides[1].occurrences.length
      const explained = before.exceptions - sum(after.map(({ exceptions }) => exceptions))
      if (gain <= 0 || explained <= 0) return []
      const score = (saved / before.cost) ** 0.3 * (gain / (gain + halfGain)) * breadthOf(sides) ** 0.75
      return [{ kind: 'split', sides, irregular: before.exceptions, explained, score }]
    })
  return offers.sort((left, right) => right.score - left.score)[0] ?? null
}
