import { applyLaws } from '../../laws/derive.ts'
import type { Laws } from '../../laws/parse.ts'
import type { Word } from '../../lexicon/cognates.ts'
import { type ProtoSite, qualityOf } from './descent.ts'
import {
  type Innovation,
  jointObservations,
  type Observation,
  pooled,
  sharersOf,
  unobserved,
} from './innovation.ts'
import { type Effect, effectsIn } from './law-effects.ts'
import { observe, type ProtoSound, shown, type SoundChange } from './sound-changes.ts'
import { processOf } from './typology.ts'

/** All that a language's laws do to turn one sound into another. */
interface Rewriting {
  from: string
  to: string
  rules: Set<string>
  /** `set position` in a protoform, or only the set where the sound is itself the result of a law. */
  places: Set<string>
}

interface LawChange extends Omit<SoundChange, 'environment'> {
  rules: string[]
}

/** A rule is tried on the protoforms themselves, so that it is known again whatever comes before it. */
function rewritingsOf(path: readonly Laws[], protoforms: ReadonlyMap<number, Word>): Map<string, Rewriting> {
  const [direct, fed] = [new Map<string, Rewriting>(), new Map<string, Rewriting>()]
  const note = (found: typeof direct, rule: string, { from, to }: Effect, place: string): void => {
    const key = `${from}>${to}`
    if (!found.has(key)) found.set(key, { from, to, rules: new Set(), places: new Set() })
    found.get(key)!.rules.add(rule)
    found.get(key)!.places.add(place)
  }
  for (const [set, protoform] of protoforms) {
    let word = protoform
    for (const laws of path) {
      const { phonology } = laws
      const phones = phonology.phones(protoform)
      for (const rule of laws.rules)
        for (const effect of effectsIn(phonology, rule, phones, set))
          note(direct, rule.text, effect, `${set} ${effect.position}`)
      let stage: readonly (typeof phones)[number][] = phonology.phones(word)
      for (const { rule, result } of applyLaws(laws, word).steps) {
        for (const effect of effectsIn(phonology, rule, stage, set)) note(fed, rule.text, effect, `${set}`)
        stage = result
      }
      word = stage.map(({ segment }) => segment)
    }
  }
  // What an earlier law always forestalls never happens.
  return new Map([...fed].map(([key, rewriting]) => [key, direct.get(key) ?? rewriting]))
}

/**
 * The changes that the applied laws of two languages make in the same places of the same protoforms. `paths` has the laws
 * on the way to each language. One that has no such law is judged by its forms.
 */
export function lawChangesOf(
  paths: readonly (readonly Laws[])[],
  protoforms: ReadonlyMap<number, Word>,
  sounds: ReadonlyMap<string, ProtoSound>,
): LawChange[] {
  const byLanguage = paths.map((path) => rewritingsOf(path, protoforms))
  const distinct = new Map(
    byLanguage
      .flatMap((own) =>
        [...own].map(
          ([key, each]) => [`${key} ${[...each.places].sort().join()}`, { key, ...each }] as const,
        ),
      )
      .reverse(),
  )
  return [...distinct.values()].reverse().flatMap(({ key, rules, places, ...change }): LawChange | [] => {
    const [from, to] = [qualityOf(change.from), qualityOf(change.to)]
    const isHere = ({ set, position }: ProtoSite): boolean => places.has(`${set} ${position}`)
    const sites =
      from === to ? [] : (sounds.get(from)?.contexts.flatMap((context) => context.sites.filter(isHere)) ?? [])
    const byForms = sites.length > 0 ? observe({ from, to, sites }, sounds) : null
    const sets = [...new Set([...places].map((place) => parseInt(place)))]
    const observations = byLanguage.map((own, language): Observation => {
      const theirs = own.get(key)?.places
      const attested = byForms?.[language] ?? unobserved
      // A wider law may have begun as this one.
      if (theirs?.isSupersetOf(places))
        return {
          state: theirs.size === places.size ? 'shared' : 'obscured',
          reflex: shown(change.to),
          sets: attested.state === 'shared' ? attested.sets : sets,
        }
      if (theirs || (own.size > 0 && attested.state === 'unknown' && !byForms))
        return { ...attested, state: 'absent' }
      return attested
    })
    return sharersOf({ observations }).length > 1 ? { from, to, sites, rules: [...rules], observations } : []
  })
}

/** The changes that one law makes in the same languages are one innovation, in the words of the first that has it. */
export function lawInnovations(changes: readonly LawChange[]): Innovation[] {
  return pooled(changes, ({ rules }, pool) =>
    pool.some((other) => other.rules.some((rule) => rules.includes(rule))),
  ).map((pool) => {
    const { from, to, sites } = pool[0]!
    const rules = new Set(pool.flatMap((each) => each.rules))
    const isPart = changes.some(
      (other) => !pool.includes(other) && other.rules.some((rule) => rules.has(rule)),
    )
    const part = isPart ? ` (for ${[...new Set(pool.map((each) => shown(each.from)))].join(', ')})` : ''
    const process = from.includes(' ')
      ? ({ process: 'change of a sequence', frequency: 'ordinary' } as const)
      : processOf(from, to, sites)
    return {
      kind: 'law',
      label: [...rules].join('; ') + part,
      ...process,
      sounds: pool.map((each) => each.from),
      observations: jointObservations(pool),
    }
  })
}
