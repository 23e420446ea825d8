import { createHash } from 'node:crypto'
import { z } from 'zod'
import { Random } from '../../../core/math/random.ts'
import { type CurvePoint, type Device, devices } from '../../../core/training/settings.ts'
import { Optimizer, type OptimizerState } from '../../graph/optimizer.ts'
import { decode, encode, floats } from '../saving.ts'
import type { Monitor } from '../types.ts'
import { type Course, fit } from './fit.ts'
import { suitedTo } from './plan.ts'

/** The curve has this many points for each round, and every `devInterval`th of them looks at the dev sets. */
const curvePoints = 40
const devInterval = 8

const checkpointName = 'urform'
const checkpointInterval = 60_000

/** A round between two steps, with the device for which they were planned, or after the last. */
type Reached = { state: OptimizerState; begunOn: Device } | { finished: Float32Array }

interface Task {
  course: Course
  seed: number
  /** The weights to go on from, in place of random ones. */
  start: Float32Array | undefined
  measure(weights: Float32Array): Promise<Pick<CurvePoint, 'devLoss' | 'devAccuracy'>>
}

/** Takes one Transformer through a course, with a curve and checkpoints. A resumed round ends exactly as an unbroken one. */
export async function takeRound(
  { course, seed, start, measure }: Task,
  monitor: Monitor,
): Promise<Float32Array> {
  const run = createHash('sha256')
    .update(encode({ lessons: course.lessons, plan: course.plan, seed, start }))
    .digest('hex')
  const reached = restore(monitor, run)
  if (reached && 'finished' in reached) return reached.finished
  let savedAt = Date.now()
  const save = (checkpoint: Reached): void => {
    monitor.checkpoints?.save(checkpointName, encode({ run, ...checkpoint }))
    savedAt = Date.now()
  }

  const begunOn = reached?.begunOn ?? course.device
  const plan = suitedTo(begunOn, course.plan)
  const from = reached?.state ?? (start && Optimizer.start(start))
  let finished: Float32Array = new Float32Array()
  let losses: number[] = []
  let point = 1 + Math.floor((curvePoints * (from?.steps ?? 0)) / plan.steps)
  for await (const { done, loss, snapshot } of fit({ ...course, plan }, new Random(seed), from)) {
    losses.push(loss)
    if (done >= point / curvePoints) {
      const scores = point % devInterval === 0 || done === 1 ? await measure((await snapshot()).average) : {}
      monitor.curve({
        fraction: done,
        loss: losses.reduce((sum, each) => sum + each) / losses.length,
        ...scores,
      })
      losses = []
      point++
    }
    if (done === 1) save({ finished: (finished = (await snapshot()).average) })
    else if (monitor.checkpoints && Date.now() - savedAt >= checkpointInterval)
      save({ state: await snapshot(), begunOn })
    monitor.progress(done)
  }
  return finished
}

function restore(monitor: Monitor, run: string): Reached | undefined {
  const stored = monitor.checkpoints?.load(checkpointName)
  if (!stored) return undefined
  const state = z.object({ weights: floats, moment: floats, square: floats, average: floats, steps: z.int() })
  const underWay = z.object({ state, begunOn: z.enum(devices).exclude(['auto']) })
  try {
    return z
      .object({ run: z.literal(run) })
      .and(underWay.or(z.object({ finished: floats })))
      .parse(decode(stored))
  } catch {
    monitor.note('The saved progress does not fit this training, which starts afresh.')
    return undefined
  }
}
