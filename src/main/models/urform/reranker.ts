import { reranked } from '../common/candidates.ts'
import type { ReflexPredictor, Reranker } from '../types.ts'
import type { Witnesses } from '../witnesses/witnesses.ts'
import { weightsFor } from './weights.ts'

/**
 * Ranks a protoform p of the reflexes d by log P(p | d) + w · mean log P(dᵢ | p): the idea of Lu, Wang & Mortensen
 * 2024, with the likelihood of each attested reflex in place of their count of exact matches. The mean is over the
 * votes of the `witnesses`, without any language that the predictor never met.
 */
export function likelihoodReranker(predictor: ReflexPredictor, witnesses: Witnesses): Reranker {
  return {
    async rerank(sets, candidates) {
      const queries = sets.flatMap(({ reflexes }, set) =>
        (candidates[set] ?? []).map(({ segments }) => ({ protoform: segments, reflexes })),
      )
      const answers = (await predictor.logLikelihood(queries)).values()
      return sets.map(({ reflexes }, set) => {
        const votes = witnesses.votes(reflexes)
        const shares = reflexes.map(({ language }, at) =>
          witnesses.knows(language) ? votes.shares[at]! / votes.count : 0,
        )
        const weights = weightsFor(votes.count)
        return reranked(candidates[set], ({ logProbability }) => {
          const likelihoods = answers.next().value as number[]
          const reflexScore = shares.reduce(
            (total, share, reflex) => total + share * (likelihoods[reflex] as number),
            0,
          )
          return {
            reflexScore,
            score: logProbability + weights.reflexes * reflexScore,
            reflexes: reflexes.map(({ language }, reflex) => ({
              language,
              predicted: null,
              logLikelihood: likelihoods[reflex] as number,
            })),
          }
        })
      })
    },
  }
}
