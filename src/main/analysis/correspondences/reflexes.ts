import { alignPair } from '../../../core/alignment/pairwise.ts'
import { cached } from '../../../core/cache.ts'
import { draftedSounds } from '../../../core/correspondences/drafting.ts'
import {
  conditionOf,
  governing,
  type Occurrence,
  type Outcome,
  Reflexes,
} from '../../../core/correspondences/reflexes.ts'
import { type Site, typicalSound } from '../../../core/correspondences/sites.ts'
import { Contexts, type Surroundings } from '../../../core/laws/drafting/contexts.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { byPhoneticOrder } from '../../../core/phonology/order.ts'
import { isBoundary } from '../../../core/phonology/segments.ts'
import type { Checked } from '../../../shared/contract.ts'
import type {
  ConditionedReflex,
  CorrespondenceTable,
  OutcomeView,
  ReflexSets,
  SegmentView,
} from '../../../shared/correspondences/contract.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import type { Replica } from '../replica.ts'
import { type Analysis, analysisOf, namesOf, setsOf, type Survey, surveyOf } from './survey.ts'

export interface ProtoSounds {
  occurrences: Map<string, Occurrence[]>
  bySite: Map<Site, Occurrence>
  protoAt(site: Site): string | null
  /** `position` is the language's place in the survey. */
  outcomes(proto: string, position: number): Outcome[]
  reflexes(proto: string): Reflexes
}

const phonology = new Phonology([], loadFeatureTable)
const contexts = new Contexts(phonology)

/** What surrounds each of a protoform's cells, which hold no segment or several, parted by spaces. */
export function surroundingsOf(cells: readonly string[]): (cell: number) => Surroundings {
  const parts = cells.map((cell) => (cell === '' ? [] : phonology.phones(cell.split(' '))))
  const word = parts.flat()
  const starts = [0]
  for (const { length } of parts) starts.push(starts.at(-1)! + length)
  return (cell) => contexts.around(word, starts[cell]!, starts[cell + 1]!)
}

function gather(survey: Survey, protoAt: (site: Site) => string | null): ProtoSounds {
  const occurrences = new Map<string, Occurrence[]>()
  const bySite = new Map<Site, Occurrence>()
  for (const { set, sites } of survey.sets.values()) {
    const protos = sites.map(protoAt)
    if (protos.every((proto) => proto === null)) continue
    const around = surroundingsOf(
      sites.flatMap((site, index) => [site.boundary ?? '', protos[index] ?? typicalSound(site)]),
    )
    sites.forEach((site, index) => {
      const proto = protos[index]!
      if (proto === null) return
      const occurrence = { set, sounds: site.sounds, accepted: site.proto !== null, ...around(index * 2 + 1) }
      if (!occurrences.has(proto)) occurrences.set(proto, [])
      occurrences.get(proto)!.push(occurrence)
      bySite.set(site, occurrence)
    })
  }
  const bySound = new Map([...occurrences].map(([proto, found]) => [proto, new Reflexes(proto, found)]))
  const reflexes = (proto: string): Reflexes => bySound.get(proto) ?? new Reflexes(proto, [])
  const learned = cached<Reflexes, [], Outcome[][]>(() => [])
  const outcomes = (proto: string, position: number): Outcome[] =>
    (learned(reflexes(proto))[position] ??= reflexes(proto).outcomes(position))
  return { occurrences, bySite, protoAt, outcomes, reflexes }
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
  const soundsOf = cached((sites: readonly Site[]) => draftedSounds(sites, placements))
  return gather(survey, (site) => {
    const assigned = soundsOf(survey.sets.get(site.set)!.sites)(site)
    return drafted.has(site.set) ? assigned : (site.proto ?? assigned)
  })
})

export function conditionedReflex(outcome: Outcome): ConditionedReflex {
  const count = setsOf(outcome.support).length
  const exceptions = setsOf([...outcome.support, ...outcome.exceptions]).length - count
  return { reflex: outcome.reflex, condition: conditionOf(outcome), count, exceptions }
}

/** Each proto-sound's reflexes in each daughter. A set without an accepted protoform counts by its assigned patterns. */
export function correspondenceTable(replica: Replica): CorrespondenceTable {
  const analysis = analysisOf(replica)
  const { occurrences, bySite, outcomes } = protoSoundsOf(analysis)
  const { languages } = analysis.survey
  const assigned = new Set(analysis.patterns.map(({ proto }) => proto))
  const rows = [...occurrences].map(([proto, found]) => ({
    proto,
    sets: setsOf(found).length,
    assigned: assigned.has(proto),
    reflexes: languages.map((_, position) =>
      outcomes(proto, position)
        .map(conditionedReflex)
        .sort((left, right) => right.count - left.count),
    ),
  }))
  const bySource = Map.groupBy(bySite.values(), ({ accepted }) => accepted)
  const count = (accepted: boolean): number => setsOf(bySource.get(accepted) ?? []).length
  return {
    languages,
    sources: { protoforms: count(true), patterns: count(false) },
    rows: rows.sort((left, right) => byPhoneticOrder(left.proto, right.proto)),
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
  const outcomes = acceptedSoundsOf(survey).reflexes(proto).outcomes(position, set)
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
function sourceOf(protoform: Word, reflex: Word, at: number): { proto: string; environment: Surroundings } {
  const columns = alignPair(protoform, reflex)
  const column = columns.flatMap(([, found], index) => (found === null ? [] : index))[at]!
  const protos = columns.map(([proto]) => proto ?? '')
  return { proto: protos[column]!, environment: surroundingsOf(protos)(column) }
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
    condition: conditionOf(outcome),
    total: setsOf(governed).length,
    rivals: [...byReflex.keys()]
      .filter((sound) => sound !== reflex)
      .map(setsWith)
      .sort((left, right) => right.count - left.count),
  }
}
