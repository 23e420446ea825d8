import { kindOf } from '../../phonology/ipa.ts'
import { soundSimilarity } from '../../phonology/sound-classes.ts'
import {
  type Context,
  contextsFor,
  type Division,
  environmentOf,
  type Reflex,
  reflexAt,
} from './conditioning.ts'
import type { ProtoSite } from './descent.ts'
import {
  type Innovation,
  jointObservations,
  type Observation,
  pooled,
  sharersOf,
  unobserved,
} from './innovation.ts'
import { leadsThrough, processOf } from './typology.ts'

/** A proto-sound, with each language's reflex in each of its contexts. */
export interface ProtoSound {
  sound: string
  contexts: (Context & { reflexes: Reflex[] })[]
  divisions: Division[]
  /** The reflex that counts as no change. */
  retained: string
}

/** The change of one proto-sound, in some of its sites. */
export interface SoundChange {
  from: string
  to: string
  environment: string
  sites: ProtoSite[]
  observations: Observation[]
}

export const shown = (sound: string): string => sound || '∅'
export const listed = (sounds: readonly string[]): string =>
  sounds.length > 1 ? `{${sounds.join(', ')}}` : sounds.join()

export function protoSoundsOf(sites: readonly ProtoSite[]): Map<string, ProtoSound> {
  const sounds = [...Map.groupBy(sites, ({ sound }) => sound)].map(([sound, own]): ProtoSound => {
    const { list, divisions } = contextsFor(own)
    const contexts = list.map((context) => ({
      ...context,
      reflexes: own[0]!.reflexes.map((_, language) => reflexAt(context.sites, language)),
    }))
    // A letter that no language has, such as *y for [j], is taken for a way to write the reflex that is most like it.
    const regular = contexts.flatMap(({ reflexes }) => reflexes.flatMap((reflex) => reflex.sound || []))
    const likeness = (reflex: string): number => soundSimilarity(sound, reflex)
    const nearest = regular.toSorted((left, right) => likeness(right) - likeness(left))[0]
    return {
      sound,
      contexts,
      divisions,
      retained: sound && nearest && likeness(nearest) >= 0.9 ? nearest : sound,
    }
  })
  return new Map(sounds.map((each) => [each.sound, each]))
}

/** What each language shows of `from > to` in some sites. */
export function observe(
  { from, to, sites }: Pick<SoundChange, 'from' | 'to' | 'sites'>,
  sounds: ReadonlyMap<string, ProtoSound>,
): Observation[] {
  const { retained } = sounds.get(from)!
  const here = sites[0]!.reflexes.map((_, language) => reflexAt(sites, language))
  return here.map(({ sound, shares, sets }, language): Observation => {
    if (sound === null) {
      // A language that has many reflexes here, and hardly ever this one, lacks the change all the same.
      const attested = sites.filter(({ reflexes }) => reflexes[language] !== null)
      const possible = [...shares].reduce(
        (sum, [reflex, share]) => sum + (reflex === to || leadsThrough(retained, to, reflex) ? share : 0),
        0,
      )
      return attested.length >= 4 && possible < 0.25
        ? {
            state: 'absent',
            reflex: [...shares.keys()].slice(0, 2).map(shown).join(', '),
            sets: [...new Set(attested.map(({ set }) => set))],
          }
        : unobserved
    }
    const seen = { reflex: shown(sound), sets }
    if (sound === to) return { state: 'shared', ...seen }
    if (sound === retained) return { state: 'absent', ...seen }
    // The stage is told by the old sound of that kind having gone the same way.
    const wentAlong = sounds.get(to)?.contexts.at(-1)!.reflexes[language]!.sound === sound
    const mayFollow = leadsThrough(retained, to, sound)
    if (mayFollow && wentAlong && sound !== '') return { state: 'shared', ...seen }
    return { state: mayFollow || (wentAlong && to !== '') ? 'obscured' : 'absent', ...seen }
  })
}

export const covers = (
  wide: Pick<SoundChange, 'observations'>,
  narrow: Pick<SoundChange, 'observations'>,
): boolean => sharersOf(narrow).every((language) => wide.observations[language]!.state === 'shared')

/** The regular changes of each proto-sound. Contexts in which the same languages have a change make one. */
export function soundChangesOf(sounds: ReadonlyMap<string, ProtoSound>): SoundChange[] {
  // A tone is written as a category in the protoform and as a pitch in the reflex, so only its mergers can be told.
  return [...sounds.values()]
    .filter(({ sound }) => kindOf(sound) !== 'tone')
    .flatMap(({ sound: from, contexts, retained }) => {
      const parts = contexts.flatMap((context) =>
        [...new Set(context.reflexes.map(({ sound }) => sound))].flatMap((to) =>
          to === null || to === retained
            ? []
            : { to, context, observations: observe({ from, to, sites: context.sites }, sounds) },
        ),
      )
      // Where one reflex is known to be a stage of another, both find the same change.
      const distinct = pooled(parts, ({ context }, [first]) => context === first!.context).flatMap((rivals) =>
        rivals.filter(
          (part) =>
            !rivals.some(
              (other) =>
                other !== part &&
                covers(other, part) &&
                (!covers(part, other) || rivals.indexOf(other) < rivals.indexOf(part)),
            ),
        ),
      )
      return pooled(distinct, ({ to }, [first]) => to === first!.to).map((pool) => ({
        from,
        to: pool[0]!.to,
        environment: environmentOf(
          pool.map(({ context }) => context),
          contexts,
        ),
        sites: pool.flatMap(({ context }) => context.sites),
        observations: jointObservations(pool),
      }))
    })
    .filter((change) => sharersOf(change).length > 1)
}

/** One process that befell several sounds in the same languages, such as the loss of final vowels, is one innovation. */
export function generalised(
  changes: readonly SoundChange[],
  sounds: ReadonlyMap<string, ProtoSound>,
): Innovation[] {
  const typed = changes.map((change) => {
    const { contexts, retained } = sounds.get(change.from)!
    const { process, frequency } = processOf(change.from, change.to, change.sites)
    // If no language keeps a sound, its letter may be a mere label, and nothing shows a change of it to be unusual.
    const isKept = contexts.some(({ reflexes }) => reflexes.some(({ sound }) => sound === retained))
    return { ...change, process, frequency: isKept || frequency === 'slight' ? frequency : 'common' }
  })
  return pooled(
    typed,
    (change, pool) =>
      pool.every(({ from }) => from !== change.from) &&
      (['process', 'frequency', 'environment'] as const).every((key) => change[key] === pool[0]![key]) &&
      (change.frequency !== 'rare' || change.to === pool[0]!.to),
  ).map((pool) => {
    const { process, frequency, environment, to } = pool[0]!
    const results = pool.every((each) => each.to === to) ? [to] : pool.map((each) => each.to)
    const label = `${listed(pool.map(({ from }) => (from ? `*${from}` : '∅')))} > ${listed(results.map(shown))}${environment}`
    return {
      kind: 'change',
      label,
      process,
      frequency,
      sounds: pool.map(({ from }) => from),
      observations: jointObservations(pool),
    }
  })
}
