import type { RankedCandidate, Reflex } from '../../../core/cognates.ts'
import type { ReflexPredictor, Reranker } from '../types.ts'
import { weightsFor } from './weights.ts'

/**
 * Ranks a protoform p of the reflexes d by log P(p | d) + w · mean log P(dᵢ | p): the idea of Lu, Wang & Mortensen
 * 2024, with the likelihood of each attested reflex in place of their count of exact matches. Every language has
 * one vote, shared among its variants. A language that the predictor does not `know` has none.
 */
export function likelihoodReranker(
  predictor: ReflexPredictor,
  knows: (language: number) => boolean,
): Reranker {
  return {
    async rerank(sets, candidates) {
      const queries = sets.flatMap(({ reflexes }, set) =>
        (candidates[set] ?? []).map(({ segments }) => ({ protoform: segments, reflexes })),
      )
      const answers = (await predictor.logLikelihood(queries)).values()
      return sets.map(({ reflexes }, set) => {
        const shares = votes(reflexes, knows)
        const weights = weightsFor(reflexes, knows)
        return (candidates[set] ?? [])
          .map(({ segments, logProbability }, place): RankedCandidate => {
            const likelihoods = answers.next().value as number[]
            const reflexScore = shares.reduce(
              (total, share, reflex) => total + share * (likelihoods[reflex] as number),
              0,
            )
            return {
              segments,
              beamRank: place + 1,
              beamScore: logProbability,
              reflexScore,
              score: logProbability + weights.reflexes * reflexScore,
              reflexes: reflexes.map(({ language }, reflex) => ({
                language,
                predicted: null,
                logLikelihood: likelihoods[reflex] as number,
              })),
            }
          })
          .sort((first, second) => second.score - first.score)
      })
    },
  }
}

/** Each reflex's share in the mean. */
function votes(reflexes: readonly Reflex[], knows: (language: number) => boolean): number[] {
  const voters = Map.groupBy(
    reflexes.filter(({ language }) => knows(language)),
    ({ language }) => language,
  )
  return reflexes.map(({ language }) => {
    const variants = voters.get(language)
    return variants ? 1 / (variants.length * voters.size) : 0
  })
}
