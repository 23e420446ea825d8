import type { RankedCandidate } from '../../../core/lexicon/cognates.ts'
import type { Candidate, ReflexPredictor } from '../types.ts'

/** Orders a beam by the scores that `assess` gives, best first. Equals keep their order. */
export function reranked(
  beam: readonly Candidate[] = [],
  assess: (
    candidate: Candidate,
    place: number,
  ) => Pick<RankedCandidate, 'reflexScore' | 'score' | 'reflexes'>,
): RankedCandidate[] {
  return beam
    .map((candidate, place) => {
      const { logProbability: beamScore, ...rest } = candidate
      return { ...rest, beamRank: place + 1, beamScore, ...assess(candidate, place) }
    })
    .sort((first, second) => second.score - first.score)
}

export function likeliestOf(alternatives: ReflexPredictor['alternatives']): ReflexPredictor['predict'] {
  return async (queries) =>
    (await alternatives(queries, 1)).map((byLanguage) => byLanguage.map(([best]) => best?.segments ?? []))
}
