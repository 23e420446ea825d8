import type { Groundwork } from '../../../core/comparative/reconstructor.ts'
import type { Subgroups } from '../../../core/family/node.ts'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { readableSets } from '../../../core/training/word-length.ts'
import { reranked } from '../common/candidates.ts'
import type { Model, Reconstructor, ReflexPredictor, Reranker } from '../types.ts'
import { logTotal, NoisyChannel } from './noisy-channel.ts'
import { fromBytes, toBytes } from './saved.ts'
import { Handover } from './unsupervised.ts'

const maxCandidates = 100

/** With few protoforms the comparative method proposes. Until counting has a say, the counts come from its proposals. */
export function fitModel(
  given: readonly CognateSet[],
  subgroups: Subgroups = [],
  progress?: (fraction: number) => void,
  groundwork: Groundwork = {},
): Model {
  const sets = readableSets(given)
  const handover = Handover.of(sets, groundwork)
  const channel = new NoisyChannel(handover?.share === 0 ? handover.completed() : sets, subgroups, progress)
  const counting = { reconstructor: reconstructorOf(channel), reranker: rerankerOf(channel) }
  progress?.(1)
  return {
    device: 'cpu',
    ...(handover?.join(counting, { readsBeam: false }) ?? counting),
    predictor: countingPredictor(channel),
    save: () => toBytes(sets, subgroups, groundwork),
  }
}

export function loadModel(saved: Uint8Array): Model {
  const { counted, subgroups, groundwork } = fromBytes(saved)
  return fitModel(counted, subgroups, undefined, groundwork)
}

/** A probability is a share among the protoforms that the narrowest search finds, whatever the count asked for. */
function reconstructorOf(channel: NoisyChannel): Reconstructor {
  return {
    reconstruct: async (sets, count) =>
      sets.map(({ reflexes }) => {
        const scorer = channel.scorerFor(reflexes)
        const found = scorer.search()
        const total = logTotal(found)
        const wanted = Math.min(count, maxCandidates)
        return (wanted > found.length ? scorer.search(wanted) : found)
          .slice(0, wanted)
          .map(({ segments, score }) => ({ segments, logProbability: Math.min(0, score - total) }))
      }),
    score: async (queries) =>
      queries.map(({ reflexes, protoforms }) => {
        const scorer = channel.scorerFor(reflexes)
        const total = logTotal(scorer.search())
        return protoforms.map((protoform) => Math.min(0, scorer.evaluate(protoform).score - total))
      }),
  }
}

export function countingPredictor(channel: NoisyChannel): ReflexPredictor {
  return {
    predict: async (queries) =>
      queries.map(({ protoform, languages }) =>
        channel.derive(protoform, languages, 1).map(([best]) => best?.segments ?? []),
      ),
    alternatives: async (queries, count) =>
      queries.map(({ protoform, languages }) => channel.derive(protoform, languages, count)),
    logLikelihood: async (queries) =>
      queries.map(
        ({ protoform, reflexes }) => channel.scorerFor(reflexes).evaluate(protoform).logLikelihoods,
      ),
  }
}

/** Ranks by the model's own score, so candidates from elsewhere stand on the same scale as its own. */
function rerankerOf(channel: NoisyChannel): Reranker {
  return {
    rerank: async (sets, candidates) =>
      sets.map(({ reflexes }, set) => {
        const scorer = channel.scorerFor(reflexes)
        return reranked(candidates[set], ({ segments }) => {
          const { score, meanLogLikelihood, logLikelihoods } = scorer.evaluate(segments)
          return {
            reflexScore: meanLogLikelihood,
            score,
            reflexes: reflexes.map(({ language }, reflex) => ({
              language,
              predicted: null,
              logLikelihood: logLikelihoods[reflex]!,
            })),
          }
        })
      }),
  }
}
