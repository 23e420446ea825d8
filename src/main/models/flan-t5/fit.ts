import { mean } from '../../../core/math/numbers.ts'
import { Random } from '../../../core/math/random.ts'
import { Dropout } from '../../graph/dropout.ts'
import { LargeAdam, mapValues } from '../../graph/large-adam.ts'
import type { NamedValues } from '../../graph/safetensors.ts'
import type { Device } from '../../graph/session.ts'
import { Checkpoint } from '../common/checkpoint.ts'
import { evenChunks } from '../common/chunks.ts'
import { requireFinite, streamOf } from '../common/steps.ts'
import type { Monitor } from '../types.ts'
import { type FineTuningState, TensorFormat } from './checkpoints.ts'
import { sizeOf, type Example } from './layout.ts'
import { rateAt, type Schedule } from './plan.ts'
import type { Tuning } from './tuning.ts'

/** A batch goes through the network in parts of about this many tokens at most, which bounds the memory. */
const partTokens = 700

const adamSettings = { betas: [0.9, 0.999], epsilon: 1e-8, clipNorm: 1 } as const

const curvePoints = 60
const checkpointMinutes = 5

export interface FineTuningRun {
  tuning: Tuning
  schedule: Schedule
  examples: readonly Example[]
  seed: number
  device: Device
  /** All else that a checkpoint depends on. */
  identity: unknown
  /** Whether checkpoints go to the cache whatever their size. */
  outside: boolean
  /** Absent if there are no dev sets. */
  check?: (tuned: NamedValues) => Promise<{ devAccuracy: number; devLoss: number }>
}

/**
 * Gives the tuned weights with the highest Cov1 on the dev sets, the lower loss deciding a tie, or the last ones if
 * there are no dev sets. It stops early when patience runs out. A resumed training ends exactly as an unbroken one.
 */
export async function fit(run: FineTuningRun, monitor: Monitor): Promise<NamedValues> {
  const { tuning, schedule, examples, seed, identity, check } = run
  const format = new TensorFormat(run.outside)
  const checkpoint = new Checkpoint(monitor, 'training', format, { identity, schedule, seed, examples })
  const initial = tuning.initial(new Random(seed))
  const rateFactors = schedule.relativeRate ? tuning.scales(initial) : {}
  const reached: FineTuningState = checkpoint.load() ?? { state: LargeAdam.start(initial) }
  const { state } = reached

  const dropout = schedule.dropout > 0 ? new Dropout(schedule.dropout, new Random(~seed)) : undefined
  const settings = { ...adamSettings, weightDecay: schedule.weightDecay, rateFactors }
  const adam = await LargeAdam.open(tuning.problem(dropout), settings, run.device)
  const isDue = (interval: number): boolean => state.steps % interval === 0 || state.steps === schedule.steps
  const isPatient = (): boolean =>
    !reached.best || state.steps - reached.best.step < schedule.patience * schedule.checkEvery
  let losses: number[] = []
  try {
    while (state.steps < schedule.steps && isPatient()) {
      const batch = batchAt(state.steps, run)
      const random = streamOf(~seed, state.steps)
      const parts = partsOf(batch).map((part) => ({
        ...tuning.feeds(part, batch),
        ...dropout?.feeds(random),
      }))
      losses.push(await adam.step(state, parts, rateAt(state.steps, schedule)))
      requireFinite(losses.at(-1)!)

      const fraction = state.steps / schedule.steps
      const scores = isDue(schedule.checkEvery) ? await check?.(state.weights) : undefined
      if (scores && isGain(scores, reached.best))
        reached.best = {
          ...scores,
          step: state.steps,
          weights: mapValues(state.weights, (data) => data.slice()),
        }
      if (scores || isDue(Math.min(schedule.checkEvery, Math.ceil(schedule.steps / curvePoints)))) {
        monitor.curve({ fraction, loss: mean(losses), ...scores })
        losses = []
      }
      if (fraction < 1 && (scores || checkpoint.isDue(checkpointMinutes))) checkpoint.save(reached)
      monitor.progress(fraction)
    }
  } finally {
    await adam.close()
  }
  if (state.steps < schedule.steps)
    monitor.note(
      `Stopped after ${state.steps} of ${schedule.steps} steps: the held-out sets had stopped improving.`,
    )
  format.keepLast(0)
  return (reached.best ?? state).weights
}

/** Takes steps that change nothing for as long as they are asked for, so that they can be timed. */
export async function* trial(run: Omit<FineTuningRun, 'identity' | 'outside'>): AsyncGenerator<unknown> {
  const { tuning, device } = run
  const state = LargeAdam.start(tuning.initial(new Random(0)))
  const adam = await LargeAdam.open(
    tuning.problem(),
    { ...adamSettings, weightDecay: 0, rateFactors: {} },
    device,
  )
  const [part = []] = partsOf(batchAt(0, run))
  try {
    for (;;) yield await adam.step(state, [tuning.feeds(part)], 0)
  } finally {
    await adam.close()
  }
}

function isGain(
  { devAccuracy, devLoss }: { devAccuracy: number; devLoss: number },
  best: FineTuningState['best'],
): boolean {
  return !best || (devAccuracy === best.devAccuracy ? devLoss < best.devLoss : devAccuracy > best.devAccuracy)
}

/** It follows from the seed and the step alone. The batches of an epoch differ in size by one at most. */
function batchAt(
  step: number,
  { examples, schedule, seed }: Pick<FineTuningRun, 'examples' | 'schedule' | 'seed'>,
): Example[] {
  const count = Math.ceil(examples.length / schedule.batchSize)
  return evenChunks(streamOf(seed, Math.floor(step / count)).shuffled(examples), count)[step % count]!
}

/** Prompts of like length go together, so that attention's grid has few empty cells. */
function partsOf(batch: readonly Example[]): Example[][] {
  const sorted = batch.toSorted((one, other) => one.source.length - other.source.length)
  const tokens = batch.reduce((sum, example) => sum + sizeOf(example), 0)
  return evenChunks(sorted, Math.min(batch.length, Math.ceil(tokens / partTokens)))
}
