import type { CognateSet } from '../../../core/cognates.ts'
import { deviceNames } from '../../../core/devices.ts'
import type { CurvePoint, TrainingData, TrainingSettings } from '../../../core/training.ts'
import { deviceFor } from '../../graph/devices.ts'
import { requireProtoforms } from '../published/examples.ts'
import type { Model, Monitor, Reconstructor } from '../types.ts'
import { Ensemble } from './ensemble.ts'
import { trialOf } from './fit.ts'
import { lessonsFrom } from './lessons.ts'
import { fitMembers } from './members.ts'
import { assemble, reconstructorOf } from './model.ts'
import { planFor } from './plan.ts'
import { Vocabulary } from './vocabulary.ts'

const maxDevSets = 500

/** Trains the default system. Another `planner` replaces the size and schedule that the data would give. */
export async function train(
  data: TrainingData,
  settings: TrainingSettings,
  monitor: Monitor,
  planner = planFor,
): Promise<Model> {
  const vocabulary = Vocabulary.of(data.train)
  const lessons = lessonsFrom(data.train, vocabulary)
  requireProtoforms(lessons.filter(({ protoform }) => protoform).length)
  const plan = planner(lessons, settings.effort)
  const course = { lessons, vocabulary, plan }
  const device = await deviceFor(settings.device, trialOf(course), monitor.touches)
  monitor.note(`Training on ${deviceNames[device]}.`)

  const dev = data.dev
    .filter(({ protoform, reflexes }) => protoform?.length && reflexes.length > 0)
    .slice(0, maxDevSets)
  const ensemble = await Ensemble.open(plan.architecture, vocabulary, [], device)
  const members = await fitMembers(
    {
      ...course,
      device,
      seed: settings.seed,
      scoreDev: async (some) =>
        dev.length > 0 ? scoreDev(reconstructorOf(ensemble.with(some), vocabulary), dev) : {},
    },
    monitor,
  )
  const trained = { architecture: plan.architecture, vocabulary, members, counted: data.train }
  return assemble(trained, ensemble.with(members), device)
}

/** The loss for each token of the dev protoforms, and the share of them that greedy decoding finds. */
async function scoreDev(
  reconstructor: Reconstructor,
  dev: readonly CognateSet[],
): Promise<Pick<CurvePoint, 'devLoss' | 'devAccuracy'>> {
  const queries = dev.map(({ reflexes, protoform }) => ({ reflexes, protoforms: [protoform ?? []] }))
  const scores = await reconstructor.score(queries)
  const found = await reconstructor.reconstruct(queries, 1)
  const right = dev.filter(
    ({ protoform }, set) => found[set]?.[0]?.segments.join(' ') === protoform?.join(' '),
  )
  return {
    devLoss: -total(scores.flat()) / total(dev.map(({ protoform }) => (protoform?.length ?? 0) + 1)),
    devAccuracy: right.length / dev.length,
  }
}

function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0)
}
