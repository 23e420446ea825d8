import { UserError } from '../../../core/errors.ts'
import { Random } from '../../../core/math/random.ts'
import { Adam, type AdamState } from '../../graph/adam.ts'
import { Dropout } from '../../graph/dropout.ts'
import type { Device } from '../../graph/session.ts'
import { drawBatches } from './batches.ts'
import type { Example } from './examples.ts'
import type { Network, Schedule } from './network.ts'

const finalRate = 1e-6

/** The learning rate after some epochs: it rises evenly during the warm-up, and then falls evenly. */
export function rateAt(
  elapsed: number,
  { epochs, warmupEpochs, learningRate }: Pick<Schedule, 'epochs' | 'warmupEpochs' | 'learningRate'>,
): number {
  if (elapsed < warmupEpochs) return (learningRate * elapsed) / warmupEpochs
  return learningRate + ((finalRate - learningRate) * (elapsed - warmupEpochs)) / (epochs - warmupEpochs)
}

export interface Course {
  network: Network
  schedule: Schedule
  examples: readonly Example[]
  /** How many cognate sets the examples come from. */
  sets: number
  seed: number
  device: Device
}

/** Runs epochs. Each follows from the seed, its number and the state before it, so a training can stop between any two. */
export class Epochs {
  private readonly course: Course
  private readonly graphs = new Map<string, { adam: Adam; dropout: Dropout }>()

  constructor(course: Course) {
    this.course = course
  }

  /** Runs one epoch, counted from 0, and gives its mean loss. `progress` hears how many epochs have elapsed. */
  async run(
    epoch: number,
    before: AdamState,
    progress: (elapsed: number) => void,
  ): Promise<{ state: AdamState; loss: number }> {
    const steps = this.steps(epoch, before)
    let step = await steps.next()
    for (; !step.done; step = await steps.next()) progress(epoch + step.value)
    const { state, loss } = step.value
    if (!Number.isFinite(loss) || !state.weights.every(Number.isFinite))
      throw new UserError('Training broke down, because its numbers grew too large. Lower the learning rate.')
    return { state, loss }
  }

  /** Takes steps from untrained weights for as long as they are asked for, so that they can be timed. */
  async *trial(): AsyncGenerator<unknown> {
    const start = Adam.start(this.course.network.parameters.initial(new Random(0)))
    try {
      for (;;) yield* this.steps(0, start)
    } finally {
      await this.close()
    }
  }

  async close(): Promise<void> {
    for (const { adam } of this.graphs.values()) await adam.close()
  }

  /** Yields the share of the epoch that is done. */
  private async *steps(
    epoch: number,
    before: AdamState,
  ): AsyncGenerator<number, { state: AdamState; loss: number }> {
    const { network, schedule, examples, sets, seed } = this.course
    const random = new Random(new Random(seed ^ Math.imul(epoch + 1, 0x9e3779b1)).int(2 ** 32))
    const batches = drawBatches(examples, Math.round((schedule.batchSize * examples.length) / sets), random)
    let held = Adam.hold(before)
    let last: Adam | undefined
    let loss = 0
    for (const [index, batch] of batches.entries()) {
      const { bucket, feeds } = network.batch(batch, random)
      const { adam, dropout } = await this.graph(bucket)
      const rate = rateAt(epoch + (index + 0.5) / batches.length, schedule)
      const step = await adam.advance(held, { ...feeds, ...dropout.feeds(random) }, rate)
      held = step.held
      last = adam
      loss += step.loss / batches.length
      yield (index + 1) / batches.length
    }
    return { state: (await last?.release(held)) ?? before, loss }
  }

  private async graph(bucket: string): Promise<{ adam: Adam; dropout: Dropout }> {
    const known = this.graphs.get(bucket)
    if (known) return known
    const { network, schedule, seed, device } = this.course
    const dropout = new Dropout(schedule.dropout, new Random(~seed))
    const problem = { loss: network.loss(bucket, dropout), parameters: network.parameters }
    const graph = { adam: await Adam.open(problem, schedule, device), dropout }
    this.graphs.set(bucket, graph)
    return graph
  }
}
