import type { Evidence, Word } from '../../../core/lexicon/cognates.ts'
import type { DeviceChoice } from '../../../core/training/settings.ts'
import { chooseDevice } from '../../graph/devices.ts'
import type { Device } from '../../graph/session.ts'
import { reranked } from '../common/candidates.ts'
import { fitModel } from '../correspondence/model.ts'
import type { Model, Reconstructor, Reranker } from '../types.ts'
import { ClosedAlphabet } from './alphabet.ts'
import { originsOf, type Origins } from './candidates.ts'
import type { Query } from './channel.ts'
import { type Joint, logSum, weigh } from './joint.ts'
import { Networks } from './networks.ts'
import { priorOf } from './prior.ts'
import { fitTables, examplesOf } from './sampling.ts'
import { modelFromBytes, modelToBytes, type Saved } from './saved.ts'
import { search } from './search.ts'

export async function loadModel(bytes: Uint8Array, device: DeviceChoice): Promise<Model> {
  return modelOf(modelFromBytes(bytes), await chooseDevice(device))
}

export async function modelOf(saved: Saved, device: Device): Promise<Model> {
  const { sets, samples, network, candidates } = saved
  const alphabet = new ClosedAlphabet(sets)
  const examples = examplesOf(sets, alphabet).map((example, index) => ({
    ...example,
    sample: samples[index]!,
  }))
  const channels = network
    ? (await Networks.open(alphabet, network, device)).with(network.weights)
    : await fitTables(examples, alphabet)
  const joint = { alphabet, channels, prior: priorOf(examples, alphabet.size) }
  return {
    device: network ? device : 'cpu',
    reconstructor: reconstructorOf(joint, { origins: originsOf(examples, alphabet), most: candidates }),
    // The edit networks write poor reflexes. Counting over their samples does better.
    predictor: fitModel(sets.map((set, index) => ({ ...set, protoform: alphabet.decode(samples[index]!) })))
      .predictor,
    reranker: rerankerOf(joint),
    save: () => modelToBytes(saved),
  }
}

function queryOf({ alphabet }: Joint, set: Evidence, protoforms: readonly Word[]): Query {
  return { witnesses: alphabet.witnesses(set), protoforms: protoforms.map((word) => alphabet.encode(word)) }
}

/** A probability is a share among the protoforms that the search weighs. */
function reconstructorOf(joint: Joint, reach: { origins: Origins; most: number }): Reconstructor {
  return {
    reconstruct: async (sets, count) =>
      (await search(joint, sets, reach)).map((found) => {
        const total = logSum(found.map(([, score]) => score))
        return found
          .slice(0, count)
          .map(([word, score]) => ({ segments: joint.alphabet.decode(word), logProbability: score - total }))
      }),
    async score(queries) {
      const found = await search(joint, queries, reach)
      const asked = queries.map((query) => queryOf(joint, query, query.protoforms))
      return (await weigh(joint, asked)).map(({ scores }, query) => {
        const total = logSum(found[query]!.map(([, score]) => score))
        return scores.map((score) => Math.min(0, score - total))
      })
    },
  }
}

/** Ranks by the joint probability, which keeps the order of the model's own candidates. */
function rerankerOf(joint: Joint): Reranker {
  return {
    async rerank(sets, candidates) {
      const queries = sets.map((set, index) =>
        queryOf(
          joint,
          set,
          (candidates[index] ?? []).map(({ segments }) => segments),
        ),
      )
      return (await weigh(joint, queries)).map(({ scores, likelihoods }, set) => {
        const weights = queries[set]!.witnesses.map((witness) => witness?.weight ?? 0)
        const languages = weights.reduce((total, weight) => total + weight, 0) || 1
        return reranked(candidates[set], (_, place) => ({
          reflexScore:
            weights.reduce((total, weight, at) => total + weight * likelihoods[at]![place]!, 0) / languages,
          score: scores[place]!,
          reflexes: sets[set]!.reflexes.map(({ language }, at) => ({
            language,
            predicted: null,
            logLikelihood: weights[at] ? likelihoods[at]![place]! : null,
          })),
        }))
      })
    },
  }
}
