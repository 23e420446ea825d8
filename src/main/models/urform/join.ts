import type { Evidence, Word } from '../../../core/lexicon/cognates.ts'
import { logTotal, type NoisyChannel } from '../correspondence/noisy-channel.ts'
import type { Candidate, Model } from '../types.ts'
import { doubtOf, weightsFor } from './weights.ts'

type Proposer = Pick<Model, 'reconstructor' | 'reranker'>

/** How many of its candidates the counting model offers. */
const offerCount = 5

/** The counting model's best protoforms for a set, and what it adds to the score of these and of some others. */
interface CountScores {
  offers: Word[]
  additions: Map<string, number>
}

/**
 * Joins the counting model to the network. Candidates come from both searches, and keep the order and the
 * log-probabilities that the network gives them. Reranking takes the counting model's doubt off the score.
 */
export function joinCounts({ reconstructor, reranker }: Proposer, channel: NoisyChannel): Proposer {
  /** Spares a second search when the candidates that were just found for a set are reranked. */
  const cache = new WeakMap<Evidence, CountScores>()
  const scoresFor = (set: Evidence, candidates: readonly { segments: Word }[]): CountScores => {
    const known = cache.get(set)
    if (known && candidates.every(({ segments }) => known.additions.has(keyOf(segments)))) return known
    const scores = scoreByCounts(
      channel,
      set,
      candidates,
      weightsFor(channel.witnesses.votes(set.reflexes).count).doubt,
    )
    cache.set(set, scores)
    return scores
  }

  return {
    reconstructor: {
      score: reconstructor.score,
      async reconstruct(sets, count) {
        const beams = await reconstructor.reconstruct(sets, count)
        const counted = sets.map((set, index) => scoresFor(set, beams[index]!))
        const queries = sets.map(({ reflexes }, index) => {
          const found = new Set(beams[index]!.map(({ segments }) => keyOf(segments)))
          return { reflexes, protoforms: counted[index]!.offers.filter((form) => !found.has(keyOf(form))) }
        })
        const scores = await reconstructor.score(queries)
        return queries.map(({ protoforms }, index) => {
          const offers = protoforms.map((segments, form) => ({
            segments,
            logProbability: scores[index]![form]!,
          }))
          return shortlist([...beams[index]!, ...offers], counted[index]!, count)
        })
      },
    },
    reranker: {
      rerank: async (sets, candidates) =>
        (await reranker.rerank(sets, candidates)).map((ranked, index) => {
          const { additions } = scoresFor(sets[index]!, ranked)
          return ranked
            .map((each) => ({ ...each, score: each.score + additions.get(keyOf(each.segments))! }))
            .sort((first, second) => second.score - first.score)
        }),
    },
  }
}

function scoreByCounts(
  channel: NoisyChannel,
  set: Evidence,
  candidates: readonly { segments: Word }[],
  weight: number,
): CountScores {
  const scorer = channel.scorerFor(set.reflexes)
  const found = scorer.search()
  const total = logTotal(found)
  const scores = new Map(found.map(({ segments, score }) => [keyOf(segments), score]))
  const offers = found.slice(0, offerCount).map(({ segments }) => segments)
  const additions = [...offers, ...candidates.map(({ segments }) => segments)].map((form) => {
    const score = scores.get(keyOf(form)) ?? scorer.evaluate(form).score
    return [keyOf(form), -weight * doubtOf(score - total)] as const
  })
  return { offers, additions: new Map(additions) }
}

/**
 * The network's favourite, and the others that both models like best, up to `count` in the network's order.
 * Deriving reflexes is the costly step, and so it has no more candidates than the network alone would give it.
 */
function shortlist(pool: readonly Candidate[], { additions }: CountScores, count: number): Candidate[] {
  const byNetwork = pool.toSorted((first, second) => second.logProbability - first.logProbability)
  const jointScore = ({ segments, logProbability }: Candidate): number =>
    logProbability + additions.get(keyOf(segments))!
  const others = byNetwork.slice(1).sort((first, second) => jointScore(second) - jointScore(first))
  const dropped = new Set(others.slice(count - 1))
  return byNetwork.filter((candidate) => !dropped.has(candidate))
}

function keyOf(word: Word): string {
  return JSON.stringify(word)
}
