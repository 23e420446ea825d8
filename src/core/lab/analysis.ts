import type { Word } from '../lexicon/cognates.ts'
import { featureEditDistance, type FeatureTable, featureVectors } from '../phonology/features.ts'
import { kindOf } from '../phonology/ipa.ts'
import { mean } from '../math/numbers.ts'
import { editDistance } from '../alignment/pairwise.ts'
import { isRight, reconstructionOf, reflexGuessesOf, speltAlike, wasReranked } from './guesses.ts'
import type { RunResult, SetResult } from './results.ts'

/** What reranking did to the rank of the known protoform. It is `not-in` if it was no candidate. */
export const behaviours = ['improved', 'unchanged', 'worsened', 'not-in'] as const
export type Behaviour = (typeof behaviours)[number]

export interface RerankedSet extends Pick<SetResult, 'id' | 'code' | 'gloss' | 'gold'> {
  /** The first candidate. */
  proposed: Word | null
  /** The known protoform's places before and after reranking, from 1; null if it was no candidate. */
  ranks: { before: number; after: number } | null
}

interface Tally {
  wrong: number
  of: number
}

/** The error analyses of Lu, Wang & Mortensen (2024, section 4.5) for one run. */
export interface Analysis {
  count: number
  /** Whether reranking changed the order of any candidates. */
  reranked: boolean
  /** Table 5. */
  sets: Record<Behaviour, RerankedSet[]>
  /** Table 6: how many wrong proposals are nearer to the reflexes than the known protoform is. */
  similarity: { behaviour: Behaviour; errors: number; bySegments: number; byFeatures: number }[]
  /** Reflexes wrongly predicted from the known protoform, in wrongly reconstructed sets (Table 8) and in all (20). */
  reflexErrors: ({ language: string } & Record<
    'amongErrors' | 'amongAll',
    Record<Behaviour | 'overall', Tally>
  >)[]
}

export function analyse({ sets, languages }: RunResult, features: FeatureTable): Analysis {
  const grouped = Map.groupBy(sets, behaviourOf)
  const setsOf = (behaviour: Behaviour): SetResult[] => grouped.get(behaviour) ?? []
  const isError = (set: SetResult): boolean => !isRight(reconstructionOf(set))

  const similarity = behaviours
    .filter((behaviour) => behaviour !== 'not-in')
    .map((behaviour) => {
      const errors = setsOf(behaviour).filter(isError)
      return {
        behaviour,
        errors: errors.length,
        bySegments: errors.filter((set) => isNearer(set, (word) => word, editDistance)).length,
        byFeatures: errors.filter((set) =>
          isNearer(set, (word) => featureVectors(word, features), featureEditDistance),
        ).length,
      }
    })

  const reflexErrors = languages.map(({ id, name }) => {
    const tallies = (keep: (set: SetResult) => boolean): Record<Behaviour | 'overall', Tally> => ({
      ...byBehaviour((behaviour) => tally(setsOf(behaviour).filter(keep), id)),
      overall: tally(sets.filter(keep), id),
    })
    return { language: name, amongErrors: tallies(isError), amongAll: tallies(() => true) }
  })

  return {
    count: sets.length,
    reranked: sets.some(wasReranked),
    sets: byBehaviour((behaviour) => setsOf(behaviour).map(analysed)),
    similarity,
    reflexErrors: reflexErrors.filter(({ amongAll }) => amongAll.overall.of > 0),
  }
}

function byBehaviour<Value>(valueOf: (behaviour: Behaviour) => Value): Record<Behaviour, Value> {
  const entries = behaviours.map((behaviour) => [behaviour, valueOf(behaviour)])
  return Object.fromEntries(entries) as Record<Behaviour, Value>
}

function analysed({ id, code, gloss, gold, candidates }: SetResult): RerankedSet {
  const right = candidates.filter(({ segments }) => speltAlike(segments, gold))
  const ranks = right[0]
    ? { before: Math.min(...right.map(({ beamRank }) => beamRank)), after: candidates.indexOf(right[0]) + 1 }
    : null
  return { id, code, gloss, gold, proposed: candidates[0]?.segments ?? null, ranks }
}

function behaviourOf(set: SetResult): Behaviour {
  const { ranks } = analysed(set)
  if (!ranks) return 'not-in'
  if (ranks.after === ranks.before) return 'unchanged'
  return ranks.after < ranks.before ? 'improved' : 'worsened'
}

/** Distances leave out tones, are divided by the length of the longer word, and are averaged over the reflexes. */
function isNearer<Unit>(
  { candidates, gold, reflexes }: SetResult,
  unitsOf: (word: Word) => readonly Unit[],
  distance: (left: readonly Unit[], right: readonly Unit[]) => number,
): boolean {
  const toneless = (word: Word): readonly Unit[] => unitsOf(word.filter((sound) => kindOf(sound) !== 'tone'))
  const forms = reflexes.map(({ segments }) => toneless(segments))
  const remoteness = (protoform: readonly Unit[]): number =>
    mean(forms.map((form) => distance(protoform, form) / Math.max(protoform.length, form.length, 1)))
  const roundingError = 1e-12
  return remoteness(toneless(candidates[0]!.segments)) < remoteness(toneless(gold)) - roundingError
}

function tally(sets: readonly SetResult[], language: number): Tally {
  const guesses = sets.flatMap(reflexGuessesOf).filter((guess) => guess.language === language)
  return { wrong: guesses.filter((guess) => !isRight(guess)).length, of: guesses.length }
}
