import type { Evidence, Word } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { reranked } from '../common/candidates.ts'
import type { ReflexPredictor, Reranker } from '../types.ts'

/**
 * Algorithm 1 of Lu, Wang & Mortensen 2024. A candidate with the model score m ranks by s = m + λr, where r is the share
 * of the attested daughters whose reflex it predicts exactly. With λ = 1.26, a candidate with m = −0.50 that predicts
 * seven reflexes of eight gets 0.60, and passes one with m = −0.11 that predicts two. Equals keep their order.
 */
export function exactMatchReranker(predictor: Pick<ReflexPredictor, 'predict'>, lambda: number): Reranker {
  return {
    async rerank(sets, candidates) {
      const languages = sets.map(languagesOf)
      const queries = candidates.flatMap((list, set) =>
        list.map(({ segments }) => ({ protoform: segments, languages: languages[set] ?? [] })),
      )
      const answers = (await predictor.predict(queries)).values()
      return sets.map(({ reflexes }, set) =>
        reranked(candidates[set], ({ logProbability }) => {
          const attested = languages[set] ?? []
          const words = answers.next().value as Word[]
          const predicted = (language: number): Word => words[attested.indexOf(language)] ?? []
          const matched = reflexes.filter((reflex) => sameWord(reflex.segments, predicted(reflex.language)))
          const share = languagesOf({ reflexes: matched }).length / (attested.length || 1)
          return {
            reflexScore: share,
            score: logProbability + lambda * share,
            reflexes: reflexes.map(({ language }) => ({
              language,
              predicted: predicted(language),
              logLikelihood: null,
            })),
          }
        }),
      )
    },
  }
}

/** A language with several forms counts once, and one match among them is enough. */
function languagesOf({ reflexes }: Evidence): number[] {
  return [...new Set(reflexes.map(({ language }) => language))]
}
