// Proto-sounds that nothing keeps apart (Hoenigswald 1950).
import { tally } from '../correspondences/tally.ts'
import { ConditionFinder, costOf, holds, notationOf } from '../laws/drafting/conditions.ts'
import type { Context } from '../laws/drafting/contexts.ts'
import { written } from '../laws/tokens.ts'
import { mean, sum } from '../math/numbers.ts'
import { kindOf } from '../phonology/ipa.ts'
import { reflexesAt, setCount, type Side } from './evidence.ts'

export interface MergerOffer {
  kind: 'merge'
  /** The sound that stays, and the one that goes. */
  sides: [Side, Side]
  /** Where the second is found and the first is not. Null if they only have the same reflexes. */
  condition: string | null
  /** The sets that have a sound on the wrong side of the condition. */
  exceptions: number[]
  score: number
}

/** Sounds from one source share at least this much of their reflexes. */
const leastLikeness = 0.15
/** The share of the rarer sound's places that a condition may get wrong. */
const mostExceptions = 0.2
/** The concentration of the Dirichlet process that a sound's reflexes are drawn from, and any one reflex's share of it. */
const [concentration, share] = [0.5, 0.1]
/** So much evidence of a contrast, in nats, leaves a third of the score. */
const contrastScale = 3
/** So much in one language comes by chance. */
const chanceContrast = 1

type Counts = Map<string, number>

interface Profile extends Side {
  /** By language. */
  counts: Counts[]
}

const sizeOf = (counts: Counts): number => sum([...counts.values()])
const logRising = (from: number, steps: number): number =>
  sum(Array.from({ length: steps }, (_, step) => Math.log(from + step)))

/** The log of how much likelier two samples are to have two sources than one. */
function contrastOf(rarer: Counts, commoner: Counts): number {
  const likelihood = (known: Counts): number =>
    sum(
      [...rarer].map(([sound, count]) => logRising(concentration * share + (known.get(sound) ?? 0), count)),
    ) - logRising(concentration + sizeOf(known), sizeOf(rarer))
  return likelihood(new Map()) - likelihood(commoner)
}

function overlapOf(left: Counts, right: Counts): number {
  const [first, second] = [sizeOf(left), sizeOf(right)]
  return sum([...left].map(([sound, count]) => Math.min(count / first, (right.get(sound) ?? 0) / second)))
}

function likenessOf(pairs: readonly (readonly [Counts, Counts])[]): number {
  return pairs.length > 0 ? mean(pairs.map((pair) => overlapOf(...pair))) : 0
}

const withoutGap = (counts: Counts): Counts => new Map([...counts].filter(([sound]) => sound !== ''))

const classOf = ({ sound }: Side): string => kindOf(sound).replace('glide', 'consonant')

/** The pairs of proto-sounds that are in complementary distribution, or that no daughter tells apart. */
export function mergerOffers(sounds: readonly Side[]): MergerOffer[] {
  const profiles = sounds
    .toSorted((left, right) => right.occurrences.length - left.occurrences.length)
    .map(({ sound, occurrences }): Profile => {
      const counts = occurrences[0]!.sounds.map((_, at) => new Map(tally(reflexesAt(occurrences, at))))
      return { sound, occurrences, counts }
    })
  return profiles.flatMap((commoner, rank) =>
    profiles.slice(rank + 1).flatMap((rarer) => offerFor(commoner, rarer) ?? []),
  )
}

function offerFor(commoner: Profile, rarer: Profile): MergerOffer | null {
  if (classOf(commoner) !== classOf(rarer)) return null
  const pairs = rarer.counts
    .map((counts, at) => [counts, commoner.counts[at]!] as const)
    .filter((pair) => pair.every(({ size }) => size > 0))
  const likeness = likenessOf(pairs)
  if (likeness < leastLikeness) return null
  const contrast = sum(pairs.map((pair) => Math.max(0, contrastOf(...pair) - chanceContrast)))
  const sets = setCount(rarer.occurrences)
  const score = Math.exp(-contrast / contrastScale) * likeness ** 0.75 * (sets / (sets + 3))
  // Two sounds that are both lost need not be alike, as an initial and a final are not.
  const kept = likenessOf(pairs.map(([left, right]) => [withoutGap(left), withoutGap(right)]))
  const [best] = [conditioned(commoner, rarer, kept), conditioned(rarer, commoner, kept)]
    .filter((offer) => offer !== null)
    .sort((left, right) => right.score - left.score)
  // A condition says more than sameness does, so it is given wherever it holds.
  if (best) return { ...best, score: Math.max(best.score, score) }
  return { kind: 'merge', sides: [commoner, rarer], condition: null, exceptions: [], score }
}

/** The offer to derive `goes` from `stays`, if one environment has the one and not the other. */
function conditioned(stays: Side, goes: Side, likeness: number): MergerOffer | null {
  // After the merger, no environment can name the sound that goes.
  const canStay = ({ text }: Context): boolean => !text.split(' ').includes(written(goes.sound))
  const places = [stays, goes].flatMap(({ sound, occurrences }) =>
    occurrences.map(({ set, before, after }) => {
      return { set, sound, before: before.filter(canStay), after: after.filter(canStay) }
    }),
  )
  const isVowel = classOf(goes) === 'vowel'
  const [first] = new ConditionFinder(places).listFor(
    places.map(({ sound }) => sound),
    stays.sound,
    () => isVowel,
  )
  if (!first || notationOf(first.condition) === '') return null
  const { condition } = first
  const wrong = places.filter((place) => holds(condition, place) !== (place.sound === goes.sound))
  const fewer = Math.min(stays.occurrences.length, goes.occurrences.length)
  if (wrong.length > mostExceptions * fewer) return null
  const sets = Math.min(setCount(stays.occurrences), setCount(goes.occurrences))
  return {
    kind: 'merge',
    sides: [stays, goes],
    condition: notationOf(condition),
    exceptions: [...new Set(wrong.map(({ set }) => set))],
    score: (1 - wrong.length / fewer) ** 2 * Math.max(0, 1 - costOf(condition) / sets) * Math.sqrt(likeness),
  }
}
