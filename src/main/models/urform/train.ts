import type { CognateSet } from '../../../core/cognates.ts'
import { UserError } from '../../../core/errors.ts'
import { Random } from '../../../core/random.ts'
import type { CurvePoint, TrainingData, TrainingSettings } from '../../../core/training.ts'
import { chooseDevice, deviceNames } from '../../graph/devices.ts'
import type { Model, Monitor, Reconstructor } from '../types.ts'
import { Ensemble } from './ensemble.ts'
import { fit } from './fit.ts'
import { lessonsFrom } from './lessons.ts'
import { assemble, reconstructorOf } from './model.ts'
import { planFor } from './plan.ts'
import { Vocabulary } from './vocabulary.ts'

const minProtoforms = 10

/** The curve has this many points for each member, and every `devInterval`th of them looks at the dev sets. */
const curvePoints = 40
const devInterval = 8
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
  const device = await chooseDevice(settings.device)
  monitor.note(`Training on ${deviceNames[device]}.`)

  const plan = planner(lessons, settings.effort)
  const dev = data.dev
    .filter(({ protoform, reflexes }) => protoform?.length && reflexes.length > 0)
    .slice(0, maxDevSets)
  const ensemble = await Ensemble.open(plan.architecture, vocabulary, [], device)
  const random = new Random(settings.seed)
  const members: Float32Array[] = []

  for (let member = 0; member < plan.members; member++) {
    let losses: number[] = []
    let point = 1
    for await (const { done, loss, weights } of fit(lessons, vocabulary, plan, device, random)) {
      const fraction = (member + done) / plan.members
      members[member] = weights
      losses.push(loss)
      if (done >= point / curvePoints) {
        const measured = dev.length > 0 && (point % devInterval === 0 || done === 1)
        const scores = measured
          ? await scoreDev(reconstructorOf(ensemble.with(members), vocabulary), dev)
          : {}
        monitor.curve({ fraction, loss: total(losses) / losses.length, ...scores })
        losses = []
        point++
      }
      monitor.progress(fraction)
    }
  }
  const trained = { architecture: plan.architecture, vocabulary, members, counted: data.train }
  return assemble(trained, ensemble.with(members), device)
}

function requireProtoforms(count: number): void {
  if (count >= minProtoforms) return
  throw new UserError(
    `Training needs at least ${minProtoforms} cognate sets that have both a protoform and a reflex, ` +
      `and there ${count === 1 ? 'is' : 'are'} ${count === 0 ? 'none' : `only ${count}`} to learn from. ` +
      'Check that the right language is the proto-language, or enter the protoforms that you are surest of, and train again. ' +
      'The system edit-lstm learns without protoforms.',
  )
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
