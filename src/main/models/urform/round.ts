import { z } from 'zod'
import { mean } from '../../../core/math/numbers.ts'
import { Random } from '../../../core/math/random.ts'
import { type CurvePoint, devices } from '../../../core/training/settings.ts'
import { Adam } from '../../graph/adam.ts'
import { adamState, Checkpoint, jsonFormat } from '../common/checkpoint.ts'
import { floats } from '../common/saving.ts'
import type { Monitor } from '../types.ts'
import { type TrainingRun, fit } from './fit.ts'
import { suitedTo } from './plan.ts'

/** The curve has this many points for each round, and every `devInterval`th of them looks at the dev sets. */
const curvePoints = 40
const devInterval = 8

/** A round between two steps, with the device for which they were planned, or after the last. */
const format = jsonFormat(
  z
    .object({ state: adamState, begunOn: z.enum(devices).exclude(['auto']) })
    .or(z.object({ finished: floats })),
)

interface Task {
  run: TrainingRun
  seed: number
  /** The weights to go on from, in place of random ones. */
  start: Float32Array | undefined
  measure(weights: Float32Array): Promise<Pick<CurvePoint, 'devLoss' | 'devAccuracy'>>
}

/** Takes one Transformer through a round, with a curve and checkpoints. A resumed round ends exactly as an unbroken one. */
export async function takeRound(
  { run, seed, start, measure }: Task,
  monitor: Monitor,
): Promise<Float32Array> {
  const checkpoint = new Checkpoint(monitor, 'urform', format, {
    sets: run.encoded,
    plan: run.plan,
    seed,
    start,
  })
  const reached = checkpoint.load()
  if (reached && 'finished' in reached) return reached.finished

  const begunOn = reached?.begunOn ?? run.device
  const plan = suitedTo(begunOn, run.plan)
  const from = reached?.state ?? (start && Adam.start(start))
  let finished: Float32Array = new Float32Array()
  let losses: number[] = []
  let point = 1 + Math.floor((curvePoints * (from?.steps ?? 0)) / plan.steps)
  for await (const { done, loss, snapshot } of fit({ ...run, plan }, new Random(seed), from)) {
    losses.push(loss)
    if (done >= point / curvePoints) {
      const scores = point % devInterval === 0 || done === 1 ? await measure((await snapshot()).average!) : {}
      monitor.curve({ fraction: done, loss: mean(losses), ...scores })
      losses = []
      point++
    }
    if (done === 1) checkpoint.save({ finished: (finished = (await snapshot()).average!) })
    else if (checkpoint.isDue()) checkpoint.save({ state: await snapshot(), begunOn })
    monitor.progress(done)
  }
  return finished
}
