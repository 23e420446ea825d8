import { z } from 'zod'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { deviceNames } from '../../../shared/training/devices.ts'
import { UserError } from '../../../core/errors.ts'
import { Random } from '../../../core/math/random.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import { readableSets } from '../../../core/training/word-length.ts'
import { Adam } from '../../graph/adam.ts'
import { chooseDevice } from '../../graph/devices.ts'
import { type Device, vector } from '../../graph/session.ts'
import { adamState, Checkpoint, jsonFormat } from '../common/checkpoint.ts'
import { stageOf } from '../common/stages.ts'
import type { Model, Monitor } from '../types.ts'
import { ClosedAlphabet } from './alphabet.ts'
import { derivations } from './channel.ts'
import { modelOf } from './model.ts'
import { Networks, openOptimizer } from './networks.ts'
import { maxSegments, type Plan, planOf } from './plan.ts'
import { bootstrap, type Example, examplesOf, resample, type Sampler, untrainedTables } from './sampling.ts'
import { samples as savedSamples } from './saved.ts'

const minSets = 5

/** A training after some rounds. There is no `state` before the first. */
const progressSchema = z.object({
  rounds: z.int().min(0),
  samples: savedSamples,
  state: adamState.optional(),
})
type EmState = z.infer<typeof progressSchema>

/** Monte Carlo EM (Wei & Tanner 1990), as He, Tomlin & Klein (2023) use it. Dev sets play no part. */
export async function train(
  given: readonly CognateSet[],
  settings: TrainingSettings,
  monitor: Monitor,
): Promise<Model> {
  const { seed } = settings
  const plan = planOf(settings.effort, settings.options)
  const sets = usableSets(given, plan.sets, new Random(seed), monitor)
  const alphabet = new ClosedAlphabet(sets)
  if (alphabet.size > maxSegments) {
    throw new UserError(
      `These sets have more than ${maxSegments.toLocaleString('en')} different segments, which is too many for ` +
        'edit-lstm. Check that the words are split into their sounds.',
    )
  }
  if (settings.device !== 'auto') monitor.touches?.(settings.device)
  const device = await chooseDevice(settings.device)
  if (plan.rounds > 0) monitor.note(`Training on ${deviceNames[device]}.`)
  const examples = examplesOf(sets, alphabet)
  const { samples, state } = await fit({ examples, alphabet, plan, seed, device }, monitor)
  monitor.progress(1)
  const { width, radius, candidates } = plan
  return modelOf(
    { sets, samples, candidates, network: state && { width, radius, weights: state.weights } },
    device,
  )
}

/** The sets that show a change: those with a protoform, and those with reflexes in two languages. */
function usableSets(
  given: readonly CognateSet[],
  most: number,
  random: Random,
  monitor: Monitor,
): CognateSet[] {
  const useful = readableSets(given)
    .map(({ protoform, reflexes }) => ({
      protoform: protoform?.length ? protoform : null,
      reflexes: reflexes.filter(({ segments }) => segments.length > 0),
    }))
    .filter(
      ({ protoform, reflexes }) =>
        new Set(reflexes.map(({ language }) => language)).size >= (protoform ? 1 : 2),
    )
  if (useful.length < minSets) {
    throw new UserError(
      `Training needs at least ${minSets} cognate sets that have reflexes in two languages, or a reflex and a ` +
        `protoform, and there ${useful.length === 1 ? 'is' : 'are'} ${useful.length === 0 ? 'none' : `only ${useful.length}`}. ` +
        'Add more cognates, and train again.',
    )
  }
  if (useful.length <= most) return useful
  monitor.note(
    `Learning from ${most.toLocaleString('en')} of the ${useful.length.toLocaleString('en')} sets. ` +
      'A greater effort takes more of them.',
  )
  return random
    .shuffled(useful)
    .sort((first, second) => Number(!first.protoform) - Number(!second.protoform))
    .slice(0, most)
}

interface EmRun {
  examples: readonly Example[]
  alphabet: ClosedAlphabet
  plan: Plan
  seed: number
  device: Device
}

/** Each round has its own random stream, so that a resumed training ends exactly as an unbroken one. */
async function fit({ examples, alphabet, plan, seed, device }: EmRun, monitor: Monitor): Promise<EmState> {
  const checkpoint = new Checkpoint(monitor, 'edit-lstm', jsonFormat(progressSchema), {
    examples,
    plan,
    seed,
  })
  const seeds = new Random(seed)
  const samplers = Array.from({ length: plan.rounds + 1 }, (): Sampler => ({
    alphabet,
    most: plan.candidates,
    random: new Random(seeds.int(2 ** 32)),
  }))
  // The start takes about as long as one round.
  const stage = (round: number): Monitor =>
    stageOf(monitor, '', round / samplers.length, (round + 1) / samplers.length)
  const keep = (rounds: number, drawn: readonly Example[], state?: EmState['state']): EmState => {
    const kept = { rounds, samples: drawn.map(({ sample }) => sample), state }
    checkpoint.save(kept)
    return kept
  }

  let reached = checkpoint.load() ?? keep(0, await bootstrap(examples, samplers[0]!, stage(0).progress))
  if (reached.rounds === plan.rounds) return reached

  const networks = await Networks.open(alphabet, plan, device)
  let state = reached.state ?? Adam.start(networks.layout.initial(new Random(seed)))
  const adam = await openOptimizer(state, plan, device)
  try {
    for (let round = reached.rounds + 1; round <= plan.rounds; round++) {
      const { progress, curve } = stage(round)
      const { samples } = reached
      let drawn = examples.map((example, index) => ({ ...example, sample: samples[index]! }))
      const previous = reached.state ? networks.with(state.weights) : untrainedTables(alphabet)
      const derived = await derivations(previous, drawn)

      // The last E-step is the search that proposes.
      const isLast = round === plan.rounds
      const [steps, share] = [round === 1 ? plan.firstSteps : plan.steps, isLast ? 1 : 0.4]
      for (let step = 1; step <= steps; step++) {
        const { loss, gradient } = await networks.differentiate(state.weights, derived)
        await adam.step({ gradient: vector(gradient) }, plan.learningRate)
        state = await adam.snapshot()
        curve({ fraction: (share * step) / steps, loss: loss / derived.length })
        progress((share * step) / steps)
      }
      if (!isLast) {
        drawn = await resample(drawn, networks.with(state.weights), samplers[round]!, (fraction) =>
          progress(share + (1 - share) * fraction),
        )
      }
      reached = keep(round, drawn, state)
    }
  } finally {
    await adam.close()
  }
  return reached
}
