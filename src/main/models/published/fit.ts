import { createHash } from 'node:crypto'
import { sum } from '../../../core/math/numbers.ts'
import { editDistance } from '../../../core/alignment/pairwise.ts'
import { Random } from '../../../core/math/random.ts'
import { Adam } from '../../graph/adam.ts'
import type { Monitor } from '../types.ts'
import { Epochs, type Course } from './epochs.ts'
import type { Example } from './examples.ts'
import { checkpointFromBytes, checkpointToBytes, type Checkpoint } from './saved.ts'
import type { Writer } from './writer.ts'

/** At most this many epochs of a training are validated, and at most this many give a point of the curve. */
const validations = 16
const curvePoints = 80

const checkpointInterval = 60_000

export interface Training extends Course {
  /** The name of its checkpoint. */
  name: string
  /** What the network was built from. */
  shape: unknown
  dev: readonly Example[]
  writerOf(weights: Float32Array): Writer
}

/**
 * Trains as Lu, Wang & Mortensen (2024) do: to the last epoch, keeping the weights with the lowest token edit
 * distance on the dev sets, or the last ones if there are none. A resumed training ends exactly as an unbroken one.
 */
export async function fit(training: Training, monitor: Monitor): Promise<Float32Array> {
  const { name, network, schedule, seed, shape, examples, dev } = training
  const run = createHash('sha256')
    .update(JSON.stringify({ shape, schedule, seed, examples, dev }))
    .digest('hex')
  const stored = monitor.checkpoints?.load(name)
  const resumed = stored && checkpointFromBytes(stored, run, network.parameters.size)
  if (stored && !resumed) monitor.note('The saved progress does not fit this training, which starts afresh.')
  let reached: Checkpoint = resumed ?? {
    epochs: 0,
    state: Adam.start(network.parameters.initial(new Random(seed))),
  }

  const epochs = new Epochs(training)
  const progress = (elapsed: number): void => monitor.progress(elapsed / schedule.epochs)
  const isDue = (times: number): boolean =>
    (schedule.epochs - reached.epochs) % Math.ceil(schedule.epochs / times) === 0
  let savedAt = Date.now()
  try {
    progress(reached.epochs)
    while (reached.epochs < schedule.epochs) {
      const { state, loss } = await epochs.run(reached.epochs, reached.state, progress)
      reached = { epochs: reached.epochs + 1, state, best: reached.best }
      const point = { fraction: reached.epochs / schedule.epochs, loss }
      if (dev.length > 0 && isDue(validations)) {
        const { edits, ...scores } = await validate(training.writerOf(state.weights), dev)
        if (edits <= (reached.best?.edits ?? Infinity)) reached.best = { edits, weights: state.weights }
        monitor.curve({ ...point, ...scores })
      } else if (isDue(curvePoints)) {
        monitor.curve(point)
      }
      if (reached.epochs === schedule.epochs || Date.now() - savedAt >= checkpointInterval) {
        monitor.checkpoints?.save(name, checkpointToBytes(reached, run))
        savedAt = Date.now()
      }
    }
  } finally {
    await epochs.close()
  }
  return (reached.best ?? reached.state).weights
}

/** The edits that greedy decoding needs in all, the share of words that need none, and the loss for each token. */
async function validate(
  writer: Writer,
  dev: readonly Example[],
): Promise<{ edits: number; devAccuracy: number; devLoss: number }> {
  const written = await writer.write(dev)
  const distances = dev.map(({ target }, index) =>
    editDistance((written[index]?.[0]?.tokens ?? []).map(String), target.map(String)),
  )
  return {
    edits: sum(distances),
    devAccuracy: distances.filter((distance) => distance === 0).length / dev.length,
    devLoss: -sum(await writer.score(dev)) / sum(dev.map(({ target }) => target.length + 1)),
  }
}
