import type { UnalignedSet } from '../../alignment/sets.ts'
import type { Laws } from '../../laws/parse.ts'
import { protoSitesOf } from './descent.ts'
import { coincide, type Innovation, sharersOf } from './innovation.ts'
import { mergersOf } from './mergers.ts'
import { type Etymon, replacementsOf } from './replacements.ts'
import { lawChangesOf, lawInnovations } from './shared-laws.ts'
import { generalised, protoSoundsOf, type SoundChange, soundChangesOf } from './sound-changes.ts'
import { splitsOf } from './splits.ts'
import { sporadicChangesOf } from './sporadic.ts'

export interface Material {
  /** The attested witnesses, in the order of every list of observations. */
  languages: readonly number[]
  sets: readonly (Omit<Etymon, 'words'> & { forms: UnalignedSet })[]
  /** For each language, the laws of the branches that lead to it. */
  paths: readonly (readonly Laws[])[]
}

type Change = Omit<SoundChange, 'environment'>

/** Whether a law says what the forms have shown. */
function states(law: Change, { from, to, sites }: Change): boolean {
  return (
    law.from === from &&
    law.to === to &&
    new Set(law.sites).intersection(new Set(sites)).size * 2 > sites.length
  )
}

/** Whether a change is the one by which a merger came about. */
function effects(change: Change, merger: Innovation): boolean {
  const agrees = (language: number): boolean => {
    const { state, reflex } = merger.observations[language]!
    return state === 'unknown' || reflex.split(', ').includes(change.observations[language]!.reflex)
  }
  return merger.sounds.includes(change.from) && coincide(merger, change) && sharersOf(change).every(agrees)
}

/** Every innovation that two languages or more share. What is found in several ways is listed once. */
export function innovationsOf({ languages, sets, paths }: Material): Innovation[] {
  const sounds = protoSoundsOf(
    protoSitesOf(
      sets.map(({ forms }) => forms),
      languages,
    ),
  )
  const protoforms = new Map(
    sets.flatMap(({ forms: { set, protoform } }) => (protoform?.regular ? [[set, protoform.segments]] : [])),
  )
  const laws = lawChangesOf(paths, protoforms, sounds)
  const changes = soundChangesOf(sounds).filter((change) => !laws.some((law) => states(law, change)))
  const mergers = mergersOf(sounds)
  const names = new Map(
    sets.map(({ set, gloss, protoform }) => [set, `${protoform}${gloss && ` ‘${gloss}’`}`]),
  )
  const etyma = sets.map(({ forms, ...etymon }) => ({
    ...etymon,
    words: languages.map(
      (id) => forms.daughters.find(({ language, regular }) => language === id && regular)?.segments ?? null,
    ),
  }))
  return [
    ...lawInnovations(laws),
    ...mergers,
    ...splitsOf(sounds, [...laws, ...changes]),
    ...generalised(
      changes.filter((change) => !mergers.some((merger) => effects(change, merger))),
      sounds,
    ),
    ...sporadicChangesOf(sounds, names),
    ...replacementsOf(etyma),
  ]
}

/** The languages, by index, that tell of half as many regular changes as the best attested one. Any group would fit the others. */
export function wellAttested(innovations: readonly Innovation[], count: number): number[] {
  const regular = innovations.filter(({ kind }) => kind !== 'word' && kind !== 'sporadic')
  const asked = regular.length > 0 ? regular : innovations
  const known = Array.from(
    { length: count },
    (_, language) => asked.filter(({ observations }) => observations[language]!.state !== 'unknown').length,
  )
  return known.flatMap((each, language) => (each > 0 && each * 2 >= Math.max(...known) ? language : []))
}
