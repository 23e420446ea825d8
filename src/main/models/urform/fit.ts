import { Random } from '../../../core/math/random.ts'
import type { Trial } from '../../graph/devices.ts'
import { Dropout } from '../../graph/dropout.ts'
import { add, multiply, oneHot, sum } from '../../graph/operations.ts'
import { Optimizer, type OptimizerState } from '../../graph/optimizer.ts'
import type { Device } from '../../graph/session.ts'
import { input } from '../../graph/tensor.ts'
import { endlessBatches, feedsFor } from './feeding.ts'
import type { Lesson } from './lessons.ts'
import { type Plan, suitedTo } from './plan.ts'
import { Transformer } from './transformer.ts'
import type { Vocabulary } from './vocabulary.ts'

/** The share of the steps in which the learning rate rises; it then falls evenly to nothing. */
const warmUp = 0.05

export interface Course {
  lessons: readonly Lesson[]
  vocabulary: Vocabulary
  plan: Plan
  device: Device
}

export function trialOf(course: Omit<Course, 'device'>): Trial {
  return (device) => fit({ ...course, plan: suitedTo(device, course.plan), device }, new Random(0))
}

/**
 * Trains one Transformer, and yields after each step with the share that is done. Given a state to go on `from`,
 * it draws the batches of the steps already taken, and passes over them.
 */
export async function* fit(
  course: Course,
  random: Random,
  from?: OptimizerState,
): AsyncGenerator<{ done: number; loss: number; snapshot(): Promise<OptimizerState> }> {
  const { lessons, plan } = course
  const { optimizer, dropout } = await openTraining(course, random, from)
  try {
    const batches = endlessBatches(lessons, plan, random)
    for (let step = 1; step <= plan.steps; step++) {
      const done = step / plan.steps
      const rate = plan.learningRate * Math.min(done / warmUp, (1 - done) / (1 - warmUp))
      const [batch, masks] = [batches.next().value, dropout.feeds()]
      if (step <= (from?.steps ?? 0)) continue
      const loss = await optimizer.step({ ...feedsFor(batch, plan), ...masks }, rate)
      yield { done, loss, snapshot: () => optimizer.snapshot() }
    }
  } finally {
    await optimizer.close()
  }
}

/** Compiles the graph of a training step. */
export async function openTraining(
  { vocabulary, plan, device }: Course,
  random: Random,
  from?: OptimizerState,
): Promise<{ optimizer: Optimizer; dropout: Dropout }> {
  const dropout = new Dropout(plan.dropout, random)
  const transformer = new Transformer(plan.architecture, vocabulary, dropout)
  const { parameters, squares } = transformer
  const { next } = transformer.decode(transformer.encode())

  // Cross-entropy with label smoothing (Szegedy et al. 2016).
  const expected = oneHot(input('expected', [null], 'int32'), vocabulary.tokenCount)
  const smoothed = add(
    multiply(expected, 1 - plan.labelSmoothing),
    plan.labelSmoothing / vocabulary.tokenCount,
  )
  const loss = sum(multiply(sum(multiply(next, smoothed), [1]), multiply(input('shares', [null, 1]), -1)))

  // They are drawn in any case, so that the random stream goes on from the same place.
  const untrained = Optimizer.start(parameters.initial(random))
  const optimizer = await Optimizer.open(
    { loss, parameters, state: from ?? untrained },
    {
      betas: [0.9, 0.98],
      weightDecay: plan.weightDecay,
      clipNorm: 1,
      averagedSteps: plan.steps / 10,
      squares,
    },
    device,
  )
  return { optimizer, dropout }
}
