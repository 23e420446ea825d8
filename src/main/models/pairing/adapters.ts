import { z } from 'zod'
import { readSaved } from '../common/saving.ts'
import { correspondence } from '../correspondence/system.ts'
import type {
  Learner,
  Model,
  Reconstructor,
  ReflexPredictor,
  Reranker,
  System,
  TrainedPart,
} from '../types.ts'
import { savedPart, toBundle } from './bundle.ts'

const saved = z.object({ reconstructor: savedPart, counts: savedPart })

const keepOrder: Reranker = {
  rerank: async (sets, candidates) =>
    sets.map(({ reflexes }, set) =>
      (candidates[set] ?? []).map(({ logProbability, ...candidate }, place) => ({
        ...candidate,
        beamRank: place + 1,
        beamScore: logProbability,
        reflexScore: 0,
        score: logProbability,
        reflexes: reflexes.map(({ language }) => ({ language, predicted: null, logLikelihood: null })),
      })),
    ),
}

/**
 * A reconstructor as a whole system, which does not rerank. The counting model predicts the reflexes that Review
 * shows beside its candidates, and has no say in their order.
 */
export function systemOf(learner: Learner<Reconstructor>): System {
  const modelOf = ({ part, device, save }: TrainedPart<Reconstructor>, counts: Model): Model => ({
    device,
    reconstructor: part,
    predictor: counts.predictor,
    reranker: keepOrder,
    save: () => toBundle({ reconstructor: save(), counts: counts.save() }),
  })
  const { name, description, knobs, presets } = learner
  return {
    ...{ name, description, knobs, presets, borrowsReflexes: true },
    async train(data, settings, monitor) {
      const trained = await learner.train(data, { ...settings, options: settings.options ?? {} }, monitor)
      return modelOf(
        trained,
        await correspondence.train(data, settings, { ...monitor, progress: () => undefined }),
      )
    },
    async load(bytes, device) {
      const { reconstructor, counts } = readSaved(saved, bytes)
      return modelOf(await learner.load(reconstructor, device), await correspondence.load(counts, device))
    },
  }
}

/** A whole system, for the sake of its reflex predictor. */
export function predictorOf(system: System, description: string): Learner<ReflexPredictor> {
  const partOf = (model: Model): TrainedPart<ReflexPredictor> => ({
    part: model.predictor,
    device: model.device,
    save: () => model.save(),
  })
  return {
    name: system.name,
    description,
    knobs: system.knobs ?? [],
    presets: system.presets ?? {},
    train: async (data, settings, monitor) =>
      partOf(await system.train(data, { ...settings, system: system.name }, monitor)),
    load: async (bytes, device) => partOf(await system.load(bytes, device)),
  }
}
