import { sameWord } from '../../core/lexicon/evidence.ts'
import { propose } from '../models/propose.ts'
import { loadSystem, trainSystem, updateSystem } from '../models/recipe.ts'
import { findSystem } from '../models/registry.ts'
import type { Model, Monitor } from '../models/types.ts'
import type { Report, TaskInput, TaskName, TaskOutput } from './protocol.ts'

export type TaskHandlers = { [Name in TaskName]: (input: TaskInput<Name>) => Promise<TaskOutput<Name>> }

/** The work that a worker does, around the one model that it holds. */
export function taskHandlers(report: (report: Report) => void): TaskHandlers {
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

  return {
    async train({ data, settings, checkpoints, from, part }) {
      const monitor: Monitor = {
        ...reporter,
        part,
        checkpoints: checkpoints && {
          load: (name) => checkpoints.get(name),
          save: (name, state) => report({ kind: 'checkpoint', name, state }),
        },
      }
      held = await (from ? updateSystem(from, data, settings, monitor) : trainSystem(data, settings, monitor))
      return { weights: held.save(), device: held.device }
    },
    divide: ({ data, settings, workers, from }) =>
      findSystem(settings.system).parts!.count(data, settings, reporter, workers, from),
    async merge({ system, parts }) {
      const weights = await findSystem(system).parts!.merge(parts)
      held = await loadSystem({ system }, weights, 'cpu')
      return { weights, device: held.device }
    },
    confine: async ({ cores }) => (await import('../graph/session.ts')).confineTo(cores),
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
