import { createHash } from 'node:crypto'
import { z } from 'zod'
import { Random } from '../../../core/random.ts'
import type { CurvePoint } from '../../../core/training.ts'
import { Optimizer, type OptimizerState } from '../../graph/optimizer.ts'
import { decode, encode, floats } from '../published/saved.ts'
import type { Monitor } from '../types.ts'
import { type Course, fit } from './fit.ts'

/** The curve has this many points for each member, and every `devInterval`th of them looks at the dev sets. */
const curvePoints = 40
const devInterval = 8

const checkpointName = 'urform'
const checkpointInterval = 60_000

/** A training between two steps. */
interface Reached {
  finished: Float32Array[]
  /** Where the random stream stood when the member under way began. */
  position: number
  state?: OptimizerState | undefined
}

export interface Schooling extends Course {
  seed: number
  /** The weights that each member goes on from, in place of random ones. */
  starts?: readonly Float32Array[]
  scoreDev?(members: readonly Float32Array[]): Promise<Pick<CurvePoint, 'devLoss' | 'devAccuracy'>>
}

/** Trains the Transformers of an ensemble in turn. A resumed training ends exactly as an unbroken one. */
export async function fitMembers(schooling: Schooling, monitor: Monitor): Promise<Float32Array[]> {
  const { lessons, plan, seed, starts, scoreDev } = schooling
  const run = createHash('sha256').update(encode({ lessons, plan, seed, starts })).digest('hex')
  let reached = restore(monitor, run) ?? { finished: [], position: seed }
  let savedAt = Date.now()
  const save = (checkpoint: Reached): void => {
    monitor.checkpoints?.save(checkpointName, encode({ run, ...checkpoint }))
    savedAt = Date.now()
  }

  while (reached.finished.length < plan.members) {
    const { finished } = reached
    const start = starts?.[finished.length]
    const random = new Random(reached.position)
    let losses: number[] = []
    let point = 1 + Math.floor((curvePoints * (reached.state?.steps ?? 0)) / plan.steps)
    const from = reached.state ?? (start && Optimizer.start(start))
    for await (const { done, loss, snapshot } of fit(schooling, random, from)) {
      const fraction = (finished.length + done) / plan.members
      const members = async (): Promise<Float32Array[]> => [...finished, (await snapshot()).average]
      losses.push(loss)
      if (done >= point / curvePoints) {
        const scores = point % devInterval === 0 || done === 1 ? await scoreDev?.(await members()) : {}
        monitor.curve({ fraction, loss: losses.reduce((sum, each) => sum + each) / losses.length, ...scores })
        losses = []
        point++
      }
      if (done === 1) save((reached = { finished: await members(), position: random.position }))
      else if (monitor.checkpoints && Date.now() - savedAt >= checkpointInterval)
        save({ ...reached, state: await snapshot() })
      monitor.progress(fraction)
    }
  }
  return reached.finished
}

function restore(monitor: Monitor, run: string): Reached | undefined {
  const stored = monitor.checkpoints?.load(checkpointName)
  if (!stored) return undefined
  const state = z.object({ weights: floats, moment: floats, square: floats, average: floats, steps: z.int() })
  const schema = z.object({
    run: z.literal(run),
    finished: z.array(floats),
    position: z.int(),
    state: state.optional(),
  })
  try {
    return schema.parse(decode(stored))
  } catch {
    monitor.note('The saved progress does not fit this training, which starts afresh.')
    return undefined
  }
}
