import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { likeliestOf } from '../common/candidates.ts'
import type { ReflexPredictor } from '../types.ts'

/** How many reflexes the counting model offers, unless more are asked for. */
const offerCount = 3

/** With more reflexes of known protoforms than this, the network predicts as well alone. */
const mostReflexes = 8000

export function countsHelpToPredict(counted: readonly CognateSet[]): boolean {
  const derived = counted.filter(({ protoform }) => protoform).flatMap(({ reflexes }) => reflexes)
  return derived.length <= mostReflexes
}

/** Pools the reflexes that two models predict, and ranks them by the mean of their log-probabilities. */
export function jointPredictor(network: ReflexPredictor, counts: ReflexPredictor): ReflexPredictor {
  const logLikelihood: ReflexPredictor['logLikelihood'] = async (queries) => {
    const [first, second] = [await network.logLikelihood(queries), await counts.logLikelihood(queries)]
    return first.map((scores, query) => scores.map((score, reflex) => (score + second[query]![reflex]!) / 2))
  }
  const alternatives: ReflexPredictor['alternatives'] = async (queries, count) => {
    const written = await network.alternatives(queries, count)
    const offered = await counts.alternatives(queries, Math.max(count, offerCount))
    const pools = queries.map(({ protoform, languages }, query) => ({
      protoform,
      reflexes: languages.flatMap((language, at) => {
        const offers = offered[query]![at]!.filter(({ segments }) => segments.length > 0)
        const distinct = new Map(
          [...written[query]![at]!, ...offers].map(({ segments }) => [segments.join(' '), segments]),
        )
        return [...distinct.values()].map((segments) => ({ at, language, segments }))
      }),
    }))
    const scores = await logLikelihood(pools)
    return pools.map(({ reflexes }, query) =>
      queries[query]!.languages.map((_, place) =>
        reflexes
          .flatMap(({ at, segments }, reflex) =>
            at === place ? { segments, logProbability: scores[query]![reflex]! } : [],
          )
          .sort((first, second) => second.logProbability - first.logProbability)
          .slice(0, count),
      ),
    )
  }
  return { logLikelihood, alternatives, predict: likeliestOf(alternatives) }
}
