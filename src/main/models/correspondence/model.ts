import type { Groundwork } from '../../../core/comparative/reconstructor.ts'
import type { Subgroups } from '../../../core/family/node.ts'
import type { CognateSet, Reflex } from '../../../core/lexicon/cognates.ts'
import { readableSets } from '../../../core/training/word-length.ts'
import { reranked } from '../common/candidates.ts'
import type { Candidate, Model, Reconstructor, ReflexPredictor, Reranker } from '../types.ts'
import { logTotal, NoisyChannel, type ScoredProtoform, type SetScorer } from './noisy-channel.ts'
import { fromBytes, toBytes } from './saved.ts'
import { Handover } from './unsupervised.ts'

const maxCandidates = 100

/** Spares the reranker working out again what the search knew of its candidates. */
type Searched = WeakMap<Candidate, { reflexes: readonly Reflex[]; scored: ScoredProtoform }>

type ScorerFor = (reflexes: readonly Reflex[]) => SetScorer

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
  const scorerFor: ScorerFor = (reflexes) =>
    handover?.share ? handover.beside(channel.scorerFor(reflexes), reflexes) : channel.scorerFor(reflexes)
  const searched: Searched = new WeakMap()
  const counting = {
    reconstructor: reconstructorOf(scorerFor, searched),
    reranker: rerankerOf(scorerFor, searched),
  }
  progress?.(1)
  return {
    device: 'cpu',
    ...(handover?.share === 0 ? handover.join(counting) : counting),
    predictor: countingPredictor(channel),
    save: () => toBytes(sets, subgroups, groundwork),
  }
}

export function loadModel(saved: Uint8Array): Model {
  const { counted, subgroups, groundwork } = fromBytes(saved)
  return fitModel(counted, subgroups, undefined, groundwork)
}

/** A probability is a share among the protoforms that the narrowest search finds, whatever the count asked for. */
function reconstructorOf(scorerFor: ScorerFor, searched: Searched): Reconstructor {
  return {
    reconstruct: async (sets, count) =>
      sets.map(({ reflexes }) => {
        const scorer = scorerFor(reflexes)
        const found = scorer.search()
        const total = logTotal(found)
        const wanted = Math.min(count, maxCandidates)
        return (wanted > found.length ? scorer.search(wanted) : found).slice(0, wanted).map((scored) => {
          const candidate = { segments: scored.segments, logProbability: Math.min(0, scored.score - total) }
          searched.set(candidate, { reflexes, scored })
          return candidate
        })
      }),
    score: async (queries) =>
      queries.map(({ reflexes, protoforms }) => {
        const scorer = scorerFor(reflexes)
        const total = logTotal(scorer.search())
        return protoforms.map((protoform) => Math.min(0, scorer.evaluate(protoform).score - total))
      }),
  }
}

export function countingPredictor(channel: NoisyChannel): ReflexPredictor {
  return {
    predict: async (queries) =>
      queries.map(({ protoform, languages }) => channel.predict(protoform, languages)),
    alternatives: async (queries, count) =>
      queries.map(({ protoform, languages }) => channel.derive(protoform, languages, count)),
    logLikelihood: async (queries) =>
      queries.map(
        ({ protoform, reflexes }) => channel.scorerFor(reflexes).evaluate(protoform).logLikelihoods,
      ),
  }
}

/** Ranks by the model's own score, so candidates from elsewhere stand on the same scale as its own. */
function rerankerOf(scorerFor: ScorerFor, searched: Searched): Reranker {
  return {
    rerank: async (sets, candidates) =>
      sets.map(({ reflexes }, set) => {
        let scorer: SetScorer | undefined
        return reranked(candidates[set], (candidate) => {
          const known = searched.get(candidate)
          const { score, meanLogLikelihood, logLikelihoods } =
            known?.reflexes === reflexes
              ? known.scored
              : (scorer ??= scorerFor(reflexes)).evaluate(candidate.segments)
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
