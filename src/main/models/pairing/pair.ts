import { z } from 'zod'
import type { DeviceChoice, Knob, TrainingData, TrainingSettings } from '../../../core/training/settings.ts'
import { readSaved } from '../common/saving.ts'
import type {
  Learner,
  Model,
  Monitor,
  Reconstructor,
  ReflexPredictor,
  System,
  TrainedPart,
} from '../types.ts'
import { savedPart, toBundle } from './bundle.ts'
import { exactMatchReranker } from './exact-match-reranker.ts'
import { type Reranking, searchReranking } from './grid-search.ts'
import { aside, once, stageOf } from '../common/stages.ts'

/** Before the names of a reflex predictor's options. */
export const predictorPrefix = 'predictor.'

/** Unless they are set, the grid search chooses them. */
export const rerankingKnobs: readonly Knob[] = [
  { name: 'beamWidth', label: 'Candidates to rerank (k)', kind: 'integer', least: 1, most: 100 },
  { name: 'lambda', label: 'Weight of the reflexes (λ)', kind: 'number', least: 0, most: 100 },
]

const saved = z.object({
  reconstructor: savedPart,
  predictor: savedPart,
  beamWidth: z.int().min(1).max(100),
  lambda: z.number(),
})

/** Trains a system's reconstructor and a reflex predictor apart, then tunes the reranking on the dev sets. */
export async function trainPair(
  system: System,
  learner: Learner<ReflexPredictor>,
  data: TrainingData,
  settings: TrainingSettings,
  monitor: Monitor,
): Promise<Model> {
  const { beamWidth, lambda, ...rest } = settings.options ?? {}
  const { own = [], predictor: prefixed = [] } = Object.groupBy(Object.entries(rest), ([name]) =>
    name.startsWith(predictorPrefix) ? 'predictor' : 'own',
  )
  const first = stageOf(monitor, 'reconstructor', 0, 0.48)
  const model = await once(
    first,
    () => system.train(data, { ...settings, options: Object.fromEntries(own) }, first),
    (bytes) => system.load(bytes, settings.device),
  )
  const second = aside(stageOf(monitor, 'predictor', 0.48, 0.96))
  const options = Object.fromEntries(
    prefixed.map(([name, value]) => [name.slice(predictorPrefix.length), value]),
  )
  const predictor = await once(
    second,
    () => learner.train(data, { ...settings, options }, second),
    (bytes) => learner.load(bytes, settings.device),
  )
  const fixed = { beamWidth, lambda } as Partial<Reranking>
  const { progress } = stageOf(monitor, 'grid', 0.96, 1)
  const reranking = await searchReranking(
    ranking(model.reconstructor),
    predictor.part,
    data.dev,
    fixed,
    progress,
  )
  monitor.note(`Reranking with k = ${reranking.beamWidth} and λ = ${reranking.lambda}.`)
  return pairOf(model, predictor, reranking)
}

export async function loadPair(
  system: System,
  learner: Learner<ReflexPredictor>,
  bytes: Uint8Array,
  device: DeviceChoice,
): Promise<Model> {
  const { reconstructor, predictor, ...reranking } = readSaved(saved, bytes)
  return pairOf(await system.load(reconstructor, device), await learner.load(predictor, device), reranking)
}

function ranking(reconstructor: Reconstructor): Pick<Reconstructor, 'reconstruct'> {
  return reconstructor.search ? { reconstruct: reconstructor.search.bind(reconstructor) } : reconstructor
}

/** The beam keeps its tuned width, however many candidates are asked for. */
export function pairOf(
  model: Pick<Model, 'device' | 'reconstructor' | 'save'>,
  predictor: TrainedPart<ReflexPredictor>,
  { beamWidth, lambda }: Reranking,
): Model {
  return {
    device: model.device,
    reconstructor: {
      reconstruct: async (sets, count) =>
        (await ranking(model.reconstructor).reconstruct(sets, beamWidth)).map((beam) => beam.slice(0, count)),
      score: (queries) => model.reconstructor.score(queries),
      votes: model.reconstructor.votes?.bind(model.reconstructor),
    },
    predictor: predictor.part,
    reranker: exactMatchReranker(predictor.part, lambda),
    save: () => toBundle({ reconstructor: model.save(), predictor: predictor.save(), beamWidth, lambda }),
  }
}
