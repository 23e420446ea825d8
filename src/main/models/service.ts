import type { Evidence, RankedCandidate, Word } from '../../core/lexicon/cognates.ts'
import { sameWord } from '../../core/lexicon/evidence.ts'
import type { Device, DeviceChoice, TrainingData, TrainingSettings } from '../../core/training/settings.ts'
import type { Examination } from '../../shared/training/devices.ts'
import type { OnReport } from '../../shared/training/reports.ts'
import { confineTo } from '../graph/cores.ts'
import { propose } from './propose.ts'
import { loadSystem, trainSystem, trainSystemPart, updateSystem } from './recipe.ts'
import { findSystem } from './registry.ts'
import type { Division, Model, Monitor } from './types.ts'

interface Order {
  data: TrainingData
  settings: TrainingSettings
  /** With these, even none, it resumes from them and reports new ones. */
  checkpoints?: Map<string, Uint8Array>
  /** A model to update. */
  from?: Uint8Array
}

type Trained = { weights: Uint8Array; device: string }

/** The worker holds one model: the one that it trained or loaded last. */
type Tasks = {
  train(order: Order): Promise<Trained>
  /** For a system with parts, of which the CPU could train `workers` at once. */
  divide(input: Order & { workers: number }): Promise<Division>
  /** Trains one of the parts that `divide` counted. The worker's model stays as it is. */
  trainPart(input: Order & { part: number }): Promise<Uint8Array>
  /** Joins trained parts into the weights of one model, for `load`. */
  merge(input: { system: string; parts: Uint8Array[] }): Promise<Uint8Array>
  /** Keeps the models that are trained or loaded from now on to so many cores. */
  confine(input: { cores: number }): Promise<void>
  examine(input: { device: Device }): Promise<Examination>
  load(input: {
    system: string
    predictor?: string
    weights: Uint8Array
    device: DeviceChoice
  }): Promise<void>
  propose(input: { sets: Evidence[]; top: number; predictFor: number }): Promise<RankedCandidate[][]>
  /** Scores each set's given protoforms, which are distinct, as if they had been candidates. It keeps their order. */
  assess(input: { sets: (Evidence & { protoforms: Word[] })[] }): Promise<RankedCandidate[][]>
  /** For each protoform, its reflex in each language. */
  predict(input: { protoforms: Word[]; languages: readonly number[] }): Promise<Word[][]>
  /** For each query and each of its languages, the likeliest few reflexes. */
  guess(input: { queries: { protoform: Word; languages: number[] }[]; count: number }): Promise<Word[][][]>
}

export function serve(report: OnReport): Tasks {
  let held: Model | undefined
  const model = (): Model => {
    if (!held) throw new Error('No model is loaded.')
    return held
  }
  const progress = (fraction: number): void => report({ kind: 'progress', fraction })
  const reporter: Monitor = {
    progress,
    curve: (point) => report({ kind: 'curve', point }),
    note: (message) => report({ kind: 'note', message }),
    touches: (device) => report({ kind: 'device', device }),
  }
  const monitorWith = (checkpoints: Order['checkpoints']): Monitor => ({
    ...reporter,
    checkpoints: checkpoints && {
      load: (name) => checkpoints.get(name),
      save: (name, state) => report({ kind: 'checkpoint', name, state }),
    },
  })

  return {
    async train({ data, settings, checkpoints, from }) {
      const monitor = monitorWith(checkpoints)
      held = await (from ? updateSystem(from, data, settings, monitor) : trainSystem(data, settings, monitor))
      return { weights: held.save(), device: held.device }
    },
    divide: ({ data, settings, workers, from }) =>
      findSystem(settings.system).parts!.count(data, settings, reporter, workers, from),
    trainPart: ({ data, settings, checkpoints, part, from }) =>
      trainSystemPart(data, settings, monitorWith(checkpoints), part, from),
    merge: ({ system, parts }) => findSystem(system).parts!.merge(parts),
    confine: async ({ cores }) => confineTo(cores),
    examine: async ({ device }) => (await import('../graph/examination.ts')).examine(device),
    async load({ weights, device, ...choice }) {
      held = await loadSystem(choice, weights, device)
    },
    propose: ({ sets, ...options }) => propose(model(), sets, options, progress),
    async assess({ sets }) {
      const scores = await model().reconstructor.score(sets)
      const votes = await model().reconstructor.votes?.(sets)
      const candidates = sets.map(({ protoforms }, set) =>
        protoforms.map((segments, index) => ({
          segments,
          logProbability: scores[set]?.[index] ?? 0,
          ...(votes && { votes: votes[set]?.[index] }),
        })),
      )
      const ranked = await model().reranker.rerank(sets, candidates)
      return sets.map(({ protoforms }, set) =>
        protoforms.flatMap((form) => ranked[set]?.find(({ segments }) => sameWord(segments, form)) ?? []),
      )
    },
    async guess({ queries, count }) {
      const guesses = await model().predictor.alternatives(queries, count)
      return guesses.map((byLanguage) =>
        byLanguage.map((reflexes) => reflexes.map(({ segments }) => segments)),
      )
    },
    predict: ({ protoforms, languages }) =>
      model().predictor.predict(protoforms.map((protoform) => ({ protoform, languages }))),
  }
}
