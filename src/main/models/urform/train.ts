import { deviceNames } from '../../../shared/training/devices.ts'
import type { TrainingData, TrainingSettings } from '../../../core/training/settings.ts'
import { deviceFor } from '../../graph/devices.ts'
import { requireProtoforms } from '../labelled.ts'
import type { Model, Monitor } from '../types.ts'
import { trialOf } from './fit.ts'
import { lessonsFrom } from './lessons.ts'
import { planFor } from './plan.ts'
import { school, type Schooling } from './schooling.ts'
import { Vocabulary } from './vocabulary.ts'

const maxDevSets = 500

/** Trains the default system. Another `planner` replaces the size and schedule that the data would give. */
export async function train(
  data: TrainingData,
  settings: TrainingSettings,
  monitor: Monitor,
  planner = planFor,
): Promise<Model> {
  const schooling = firstSchooling(data, settings, planner)
  const device = await deviceFor(settings.device, trialOf(schooling), monitor.touches)
  monitor.note(`Training on ${deviceNames[device]}.`)
  return school(schooling, device, monitor)
}

export function firstSchooling(
  data: TrainingData,
  { effort, seed }: TrainingSettings,
  planner = planFor,
): Schooling {
  const vocabulary = Vocabulary.of(data.train)
  const lessons = lessonsFrom(data.train, vocabulary)
  requireProtoforms(lessons.filter(({ protoform }) => protoform).length)
  const dev = data.dev
    .filter(({ protoform, reflexes }) => protoform?.length && reflexes.length > 0)
    .slice(0, maxDevSets)
  return { lessons, vocabulary, plan: planner(lessons, effort), seed, sets: data.train, dev }
}
