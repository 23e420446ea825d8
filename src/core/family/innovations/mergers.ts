import { sum } from '../../math/numbers.ts'
import { kindOf } from '../../phonology/ipa.ts'
import {
  type Innovation,
  jointObservations,
  type Observation,
  pooled,
  sharersOf,
  unobserved,
  weights,
} from './innovation.ts'
import { type ProtoSound, shown } from './sound-changes.ts'
import { mergerFrequency } from './typology.ts'

/** A language's usual reflexes of a sound, each with its share of the sites. */
interface Profile {
  shares: Map<string, number>
  sets: number[]
  /** Whether half of the sites have a regular reflex. */
  isRegular: boolean
  /** Every reflex that is found. */
  found: Set<string>
}

function profileOf({ contexts }: ProtoSound, language: number): Profile | null {
  const regular = contexts.filter(({ reflexes }) => reflexes[language]!.sound !== null)
  const attested = contexts.filter(({ reflexes }) => reflexes[language]!.shares.size > 0)
  const size = (some: typeof contexts): number => sum(some.map(({ sites }) => sites.length))
  const byReflex = Map.groupBy(attested, ({ reflexes }) => [...reflexes[language]!.shares.keys()][0]!)
  const shares = [...byReflex].map(([reflex, some]) => [reflex, size(some) / size(attested)] as const)
  const sites = contexts
    .flatMap((context) => context.sites)
    .filter(({ reflexes }) => reflexes[language] !== null)
  const isRegular = size(regular) * 2 >= size(contexts)
  if (!isRegular && sites.length < 3) return null
  return {
    shares: new Map(shares.sort(([, left], [, right]) => right - left)),
    sets: isRegular
      ? regular.flatMap(({ reflexes }) => reflexes[language]!.sets)
      : sites.map(({ set }) => set),
    isRegular,
    found: new Set(sites.map(({ reflexes }) => reflexes[language]!)),
  }
}

function compare(left: Profile | null, right: Profile | null): Observation {
  if (!left || !right) return unobserved
  // Without a regular reflex, two sounds are known to be apart only if one never has the other's.
  const mayHave = (one: Profile, other: Profile): boolean =>
    !one.isRegular && [...other.shares.keys()].some((reflex) => one.found.has(reflex))
  if (mayHave(left, right) || mayHave(right, left)) return unobserved
  const common = [...left.shares].map(
    ([reflex, share]) => [reflex, Math.min(share, right.shares.get(reflex) ?? 0)] as const,
  )
  const overlap = sum(common.map(([, share]) => share))
  const sets = [...new Set([...left.sets, ...right.sets])]
  if (overlap < 0.5)
    return {
      state: 'absent',
      reflex: [left, right].map(({ shares }) => shown([...shares.keys()][0]!)).join(' ≠ '),
      sets,
    }
  const [reflex] = common.reduce((most, each) => (each[1] > most[1] ? each : most))
  // Two sounds that are both lost need never have been one.
  return { state: reflex === '' || overlap < 0.75 ? 'obscured' : 'shared', reflex: shown(reflex), sets }
}

/** Proto-sounds that have fallen together, whatever they have become in each language. */
export function mergersOf(protoSounds: ReadonlyMap<string, ProtoSound>): Innovation[] {
  const profiled = [...protoSounds.values()]
    .filter(({ sound }) => sound !== '')
    .map((each) => ({
      sound: each.sound,
      profiles: each.contexts[0]!.reflexes.map((_, language) => profileOf(each, language)),
    }))
  const pairs = profiled
    .flatMap((left, index) =>
      profiled.slice(index + 1).map((right) => {
        const observations = left.profiles.map((profile, language) =>
          compare(profile, right.profiles[language]!),
        )
        const results = observations.flatMap(({ state, reflex }) => (state === 'shared' ? reflex : []))
        return {
          sounds: [left.sound, right.sound],
          frequency: mergerFrequency(left.sound, right.sound, results),
          observations,
        }
      }),
    )
    .filter((pair) => sharersOf(pair).length > 1)
  return pooled(pairs, ({ sounds }, pool) =>
    pool.some((other) => other.sounds.some((sound) => sounds.includes(sound))),
  ).map((pool) => {
    const sounds = [...new Set(pool.flatMap((pair) => pair.sounds))].sort()
    return {
      kind: 'merger',
      label: sounds.map((sound) => `*${sound}`).join(' = '),
      process: kindOf(sounds[0]!) === 'tone' ? 'merger of tones' : 'merger',
      frequency: pool
        .map(({ frequency }) => frequency)
        .sort((left, right) => weights[right] - weights[left])[0]!,
      observations: jointObservations(pool),
      sounds,
    }
  })
}
