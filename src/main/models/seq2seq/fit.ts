import { z } from 'zod'
import { editDistance } from '../../../core/alignment/pairwise.ts'
import { sum } from '../../../core/math/numbers.ts'
import { Random } from '../../../core/math/random.ts'
import { Adam, type AdamState } from '../../graph/adam.ts'
import { Dropout } from '../../graph/dropout.ts'
import type { Device } from '../../graph/session.ts'
import { adamState, Checkpoint, jsonFormat } from '../common/checkpoint.ts'
import { floats } from '../common/saving.ts'
import { requireFinite, streamOf } from '../common/steps.ts'
import type { Monitor } from '../types.ts'
import { drawBatches } from './batches.ts'
import type { Decoder } from './decoder.ts'
import type { Example } from './examples.ts'
import type { Network, Schedule } from './network.ts'

/** At most this many epochs of a training are validated, and at most this many give a point of the curve. */
const validations = 16
const curvePoints = 80

const finalRate = 1e-6

/** A training between two epochs. `best` made the fewest edits on the dev sets so far. */
const progressSchema = z.object({
  epochs: z.int().min(0),
  state: adamState,
  best: z.object({ edits: z.number(), weights: floats }).optional(),
})

export interface Seq2SeqRun {
  /** The name of its checkpoint. */
  name: string
  network: Network
  /** What the network was built from. */
  shape: unknown
  schedule: Schedule
  examples: readonly Example[]
  /** How many cognate sets the examples come from. */
  sets: number
  dev: readonly Example[]
  seed: number
  device: Device
}

/**
 * Trains as Lu, Wang & Mortensen (2024) do: to the last epoch, keeping the weights with the lowest token edit
 * distance on the dev sets, or the last ones if there are none. A resumed training ends exactly as an unbroken one.
 */
export async function fit(
  run: Seq2SeqRun,
  decoderOf: (weights: Float32Array) => Decoder,
  monitor: Monitor,
): Promise<Float32Array> {
  const { name, network, schedule, seed, shape, examples, dev } = run
  const format = jsonFormat(
    progressSchema.refine(({ state }) => state.weights.length === network.parameters.size),
  )
  const checkpoint = new Checkpoint(monitor, name, format, { shape, schedule, seed, examples, dev })
  let { epochs, state, best } = checkpoint.load() ?? {
    epochs: 0,
    state: Adam.start(network.parameters.initial(new Random(seed))),
  }
  const isDue = (times: number): boolean =>
    (schedule.epochs - epochs) % Math.ceil(schedule.epochs / times) === 0
  monitor.progress(epochs / schedule.epochs)
  for await (const { elapsed, end } of steps(run, epochs, state)) {
    monitor.progress(elapsed / schedule.epochs)
    if (!end) continue
    epochs++
    state = end.state
    requireFinite(end.loss, state.weights)
    const point = { fraction: epochs / schedule.epochs, loss: end.loss }
    if (dev.length > 0 && isDue(validations)) {
      const { edits, ...scores } = await validate(decoderOf(state.weights), dev)
      if (edits <= (best?.edits ?? Infinity)) best = { edits, weights: state.weights }
      monitor.curve({ ...point, ...scores })
    } else if (isDue(curvePoints)) {
      monitor.curve(point)
    }
    if (epochs === schedule.epochs || checkpoint.isDue()) checkpoint.save({ epochs, state, best })
  }
  return (best ?? state).weights
}

/** Takes steps from untrained weights, so that they can be timed. */
export function trial(run: Seq2SeqRun): AsyncIterable<unknown> {
  const schedule = { ...run.schedule, epochs: Number.MAX_SAFE_INTEGER }
  return steps({ ...run, schedule }, 0, Adam.start(run.network.parameters.initial(new Random(0))))
}

/** The learning rate after some epochs: it rises evenly during the warm-up, and then falls evenly. */
export function rateAt(
  elapsed: number,
  { epochs, warmupEpochs, learningRate }: Pick<Schedule, 'epochs' | 'warmupEpochs' | 'learningRate'>,
): number {
  if (elapsed < warmupEpochs) return (learningRate * elapsed) / warmupEpochs
  return learningRate + ((finalRate - learningRate) * (elapsed - warmupEpochs)) / (epochs - warmupEpochs)
}

/** Yields the epochs that have elapsed after each step, and at an epoch's `end` its mean loss and the state. */
async function* steps(
  { network, schedule, examples, sets, seed, device }: Seq2SeqRun,
  firstEpoch: number,
  state: AdamState,
): AsyncGenerator<{ elapsed: number; end?: { loss: number; state: AdamState } }> {
  const dropout = new Dropout(schedule.dropout, new Random(~seed))
  const adam = await Adam.open(
    { loss: network.loss(dropout), parameters: network.parameters, state },
    schedule,
    device,
  )
  try {
    for (let epoch = firstEpoch; epoch < schedule.epochs; epoch++) {
      const random = streamOf(seed, epoch)
      const batches = drawBatches(examples, Math.round((schedule.batchSize * examples.length) / sets), random)
      let loss = 0
      for (const [index, batch] of batches.entries()) {
        const feeds = { ...network.batch(batch, random), ...dropout.feeds(random) }
        const rate = rateAt(epoch + (index + 0.5) / batches.length, schedule)
        loss += (await adam.step(feeds, rate)) / batches.length
        const end = index === batches.length - 1 ? { loss, state: await adam.snapshot() } : undefined
        yield { elapsed: epoch + (index + 1) / batches.length, end }
      }
    }
  } finally {
    await adam.close()
  }
}

/** The edits that greedy decoding needs in all, the share of words that need none, and the loss for each token. */
async function validate(
  decoder: Decoder,
  dev: readonly Example[],
): Promise<{ edits: number; devAccuracy: number; devLoss: number }> {
  const written = await decoder.write(dev)
  const distances = dev.map(({ target }, index) =>
    editDistance((written[index]?.[0]?.tokens ?? []).map(String), target.map(String)),
  )
  return {
    edits: sum(distances),
    devAccuracy: distances.filter((distance) => distance === 0).length / dev.length,
    devLoss: -sum(await decoder.score(dev)) / sum(dev.map(({ target }) => target.length + 1)),
  }
}
