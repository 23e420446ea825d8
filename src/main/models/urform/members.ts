import { createHash } from 'node:crypto'
import type { Subgroups } from '../../../core/family/node.ts'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { sum } from '../../../core/math/numbers.ts'
import { Random } from '../../../core/math/random.ts'
import type { CurvePoint, Device, DeviceChoice } from '../../../core/training/settings.ts'
import { deviceNames } from '../../../shared/training/devices.ts'
import { deviceFor } from '../../graph/devices.ts'
import { stageOf } from '../common/stages.ts'
import type { Model, Monitor, Reconstructor } from '../types.ts'
import { Witnesses } from '../witnesses/witnesses.ts'
import { withCrossovers } from './crossover.ts'
import { Ensemble } from './ensemble.ts'
import { type TrainingRun, trialOf } from './fit.ts'
import { withGuesses } from './self-training.ts'
import { assemble, reconstructorOf, withHandover } from './model.ts'
import { takeRound } from './round.ts'
import type { Trained } from './saved.ts'

/** All that the training of an ensemble follows from. */
export interface EnsembleRun extends Omit<TrainingRun, 'device'> {
  seed: number
  /** What was encoded. */
  sets: readonly CognateSet[]
  subgroups?: Subgroups
  /** Sets with a protoform, which are only measured. */
  dev: readonly CognateSet[]
  /** The weights that each member goes on from, in place of random ones. */
  starts?: readonly Float32Array[]
}

export async function trainEnsemble(
  run: EnsembleRun,
  choice: DeviceChoice,
  monitor: Monitor,
): Promise<Model> {
  const all = [...Array(run.plan.members).keys()]
  const { trained, ensemble, device } = await trainMembers(run, choice, monitor, all)
  return withHandover(assemble(trained, ensemble, device), trained)
}

/** Trains the `wanted` Transformers of an ensemble in turn. None owes anything to another. */
export async function trainMembers(
  run: EnsembleRun,
  choice: DeviceChoice,
  monitor: Monitor,
  wanted: readonly number[],
): Promise<{ trained: Trained; ensemble: Ensemble; device: Device }> {
  const { plan, vocabulary, sets, dev, seed, starts, subgroups = [] } = run
  const device = await deviceFor(choice, trialOf(run), monitor.touches)
  monitor.note(`Training on ${deviceNames[device]}.`)
  const ensemble = await Ensemble.open(plan.architecture, vocabulary, [], device)
  const selfTaught = plan.rounds.some(({ guesses }) => guesses > 0)
  const common = { architecture: plan.architecture, vocabulary, counted: sets, subgroups, selfTaught }
  const modelOf = (weights: Float32Array): Model =>
    assemble({ ...common, members: [weights] }, ensemble.with([weights]), device)
  const witnesses = new Witnesses(sets)
  const measure = async (weights: Float32Array): ReturnType<typeof scoreDev> =>
    dev.length > 0 ? scoreDev(reconstructorOf(ensemble.with([weights]), vocabulary, witnesses), dev) : {}

  const members: Float32Array[] = []
  for (const [turn, member] of wanted.entries()) {
    let weights = starts?.[member]
    let done = turn
    for (const [round, { share, guesses }] of plan.rounds.entries()) {
      const name = `member ${member}, round ${round}`
      const ownSeed = createHash('sha256').update(`${seed} ${name}`).digest().readInt32LE()
      const taught =
        guesses > 0 ? await withGuesses(modelOf(weights!), run, member % 2, guesses) : run.encoded
      const encoded = withCrossovers(taught, run, new Random(ownSeed))
      weights = await takeRound(
        {
          run: { encoded, vocabulary, device, plan: { ...plan, steps: Math.ceil(share * plan.steps) } },
          seed: ownSeed,
          start: weights,
          measure,
        },
        stageOf(monitor, name, done / wanted.length, (done += share) / wanted.length),
      )
    }
    members.push(weights!)
  }
  return { trained: { ...common, members }, ensemble: ensemble.with(members), device }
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
    devLoss: -sum(scores.flat()) / sum(dev.map(({ protoform }) => (protoform?.length ?? 0) + 1)),
    devAccuracy: right.length / dev.length,
  }
}
