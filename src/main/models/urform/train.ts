import type { TrainingData, TrainingSettings } from '../../../core/training/settings.ts'
import type { Model, Monitor } from '../types.ts'
import { encodeSets } from './sampling.ts'
import { planFor } from './plan.ts'
import { trainEnsemble, type EnsembleRun } from './members.ts'
import { vocabularyOf } from './tokens.ts'

const maxDevSets = 500

/** Trains the default system. Another `planner` replaces the size and schedule that the data would give. */
export async function train(
  data: TrainingData,
  settings: TrainingSettings,
  monitor: Monitor,
  planner = planFor,
): Promise<Model> {
  return trainEnsemble(firstRun(data, settings, planner), settings.device, monitor)
}

export function firstRun(
  data: TrainingData,
  { effort, seed }: TrainingSettings,
  planner = planFor,
): EnsembleRun {
  const vocabulary = vocabularyOf(data.train)
  const encoded = encodeSets(data.train, vocabulary)
  const dev = data.dev
    .filter(({ protoform, reflexes }) => protoform?.length && reflexes.length > 0)
    .slice(0, maxDevSets)
  return {
    encoded,
    vocabulary,
    plan: planner(encoded, effort),
    seed,
    sets: data.train,
    subgroups: data.subgroups,
    dev,
  }
}
