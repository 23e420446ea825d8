import { alignPair } from '../../../core/alignment/pairwise.ts'
import { cached } from '../../../core/cache.ts'
import { type Environment, notationOf } from '../../../core/correspondences/environments.ts'
import {
  governing,
  type Occurrence,
  type Outcome,
  outcomesOf,
} from '../../../core/correspondences/reflexes.ts'
import {
  environmentsOf,
  environmentWithin,
  type Site,
  typicalSound,
} from '../../../core/correspondences/sites.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { kindOf } from '../../../core/phonology/ipa.ts'
import { isBoundary } from '../../../core/phonology/segments.ts'
import type { Checked } from '../../../shared/contract.ts'
import type {
  CorrespondenceTable,
  OutcomeView,
  ReflexSets,
  SegmentView,
} from '../../../shared/correspondences/contract.ts'
import type { Replica } from '../replica.ts'
import { type Analysis, analysisOf, namesOf, setsOf, type Survey, surveyOf } from './survey.ts'

export interface ProtoSounds {
  occurrences: Map<string, Occurrence[]>
  bySite: Map<Site, Occurrence>
  protoAt(site: Site): string | null
  /** `position` is the language's place in the survey. */
  outcomes(proto: string, position: number): Outcome[]
}

function gather(survey: Survey, protoAt: (site: Site) => string | null): ProtoSounds {
  const occurrences = new Map<string, Occurrence[]>()
  const bySite = new Map<Site, Occurrence>()
  for (const { set, sites } of survey.sets.values()) {
    const protos = sites.map(protoAt)
    if (protos.every((proto) => proto === null)) continue
    const environments = environmentsOf(
      sites,
      sites.map((site, index) => protos[index] ?? typicalSound(site)),
    )
    sites.forEach((site, index) => {
      const proto = protos[index]!
      if (proto === null) return
      const occurrence = { set, sounds: site.sounds, accepted: site.proto !== null, ...environments[index]! }
      if (!occurrences.has(proto)) occurrences.set(proto, [])
      occurrences.get(proto)!.push(occurrence)
      bySite.set(site, occurrence)
    })
  }
  const learned = cached<Occurrence[], [], Outcome[][]>(() => [])
  const outcomes = (proto: string, position: number): Outcome[] => {
    const found = occurrences.get(proto) ?? []
    return (learned(found)[position] ??= outcomesOf(found, position))
  }
  return { occurrences, bySite, protoAt, outcomes }
}

/** From the accepted protoforms alone. */
const acceptedSoundsOf = cached((survey: Survey) => gather(survey, ({ proto }) => proto))

/**
 * From each set's accepted protoform, else from its assigned patterns. A protoform that is just what the patterns spell
 * keeps their columns, wherever the aligner would put its sounds.
 */
export const protoSoundsOf = cached(({ survey, placements, drafts }: Analysis) => {
  const isAsDrafted = ([set, draft]: [number, Word]): boolean =>
    sameWord(survey.sets.get(set)!.aligned.protoform?.cells.flat() ?? [], draft)
  const drafted = new Map([...drafts].filter(isAsDrafted))
  return gather(survey, (site) => {
    const assigned = placements.get(site)?.pattern.proto ?? null
    return drafted.has(site.set) ? assigned : (site.proto ?? assigned)
  })
})

const kindOrder = ['consonant', 'glide', 'vowel', 'tone', 'other']

/** Each proto-sound's reflexes in each daughter. A set without an accepted protoform counts by its assigned patterns. */
export function correspondenceTable(replica: Replica): CorrespondenceTable {
  const analysis = analysisOf(replica)
  const { occurrences, bySite, outcomes } = protoSoundsOf(analysis)
  const { languages } = analysis.survey
  const assigned = new Set(analysis.patterns.map(({ proto }) => proto))
  const rank = (proto: string): number => (proto === '' ? kindOrder.length : kindOrder.indexOf(kindOf(proto)))
  const rows = [...occurrences].map(([proto, found]) => ({
    proto,
    sets: setsOf(found).length,
    assigned: assigned.has(proto),
    reflexes: languages.map((_, position) =>
      outcomes(proto, position)
        .map(({ reflex, condition, support, exceptions }) => ({
          reflex,
          condition: condition && notationOf(condition),
          count: setsOf(support).length,
          exceptions: setsOf([...support, ...exceptions]).length - setsOf(support).length,
        }))
        .sort((left, right) => right.count - left.count),
    ),
  }))
  const bySource = Map.groupBy(bySite.values(), ({ accepted }) => accepted)
  const count = (accepted: boolean): number => setsOf(bySource.get(accepted) ?? []).length
  return {
    languages,
    sources: { protoforms: count(true), patterns: count(false) },
    rows: rows.sort(
      (left, right) => rank(left.proto) - rank(right.proto) || left.proto.localeCompare(right.proto, 'en'),
    ),
  }
}

/** The sets that have a proto-sound, narrowed to those with a form in `language`, and to those with `reflex` for it. */
export function setsWithCorrespondence(
  replica: Replica,
  { proto, language, reflex }: { proto: string; language?: number; reflex?: string },
): number[] {
  const analysis = analysisOf(replica)
  const { languages } = analysis.survey
  const found = protoSoundsOf(analysis).occurrences.get(proto) ?? []
  const fits = (sound: string | null, position: number): boolean =>
    sound !== null && (language ?? languages[position]) === languages[position] && (reflex ?? sound) === sound
  return setsOf(found.filter(({ sounds }) => sounds.some(fits)))
}

export function outcomeViews(
  replica: Replica,
  { proto, language }: Checked<'correspondences.outcomes'>,
): OutcomeView[] {
  const analysis = analysisOf(replica)
  const position = analysis.survey.languages.indexOf(language)
  if (position < 0) return []
  const { outcomes } = protoSoundsOf(analysis)
  return outcomes(proto, position).map((outcome) =>
    outcomeView(analysis.survey, position, outcome.reflex, outcome),
  )
}

export function segmentView(
  replica: Replica,
  { set, protoform, language, reflex, position: at }: Checked<'correspondences.segment'>,
): SegmentView | null {
  const survey = surveyOf(replica)
  const position = survey.languages.indexOf(language)
  const sound = reflex[at]
  if (position < 0 || sound === undefined || isBoundary(sound)) return null
  const { proto, environment } = sourceOf(protoform, reflex, at)
  const all = acceptedSoundsOf(survey).occurrences.get(proto) ?? []
  const others = all.filter((occurrence) => occurrence.set !== set)
  const outcomes = outcomesOf(others, position)
  const outcome = governing(outcomes, environment) ?? {
    reflex: sound,
    condition: null,
    support: [],
    exceptions: [],
  }
  const view = outcomeView(survey, position, sound, outcome)
  return { ...view, proto, condition: view.condition ?? (outcomes.length > 1 ? 'elsewhere' : null) }
}

/** The proto-segment that a segment of a reflex continues, empty if it was inserted, and where it stands. */
function sourceOf(protoform: Word, reflex: Word, at: number): { proto: string; environment: Environment } {
  const columns = alignPair(protoform, reflex)
  const column = columns.flatMap(([, found], index) => (found === null ? [] : index))[at]!
  const protos = columns.map(([proto]) => proto ?? '')
  return { proto: protos[column]!, environment: environmentWithin(protos, column) }
}

function outcomeView(survey: Survey, position: number, reflex: string, outcome: Outcome): OutcomeView {
  const governed = [...outcome.support, ...outcome.exceptions]
  const byReflex = Map.groupBy(governed, ({ sounds }) => sounds[position]!)
  const setsWith = (sound: string): ReflexSets => {
    const sets = setsOf(byReflex.get(sound) ?? [])
    return { reflex: sound, count: sets.length, sets: namesOf(survey, sets) }
  }
  return {
    ...setsWith(reflex),
    condition: outcome.condition && notationOf(outcome.condition),
    total: setsOf(governed).length,
    rivals: [...byReflex.keys()]
      .filter((sound) => sound !== reflex)
      .map(setsWith)
      .sort((left, right) => right.count - left.count),
  }
}
