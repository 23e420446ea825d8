import { Random } from '../../../core/random.ts'
import type { Trial } from '../../graph/devices.ts'
import { Dropout } from '../../graph/dropout.ts'
import { add, multiply, oneHot, sum } from '../../graph/operations.ts'
import { Optimizer, type OptimizerState } from '../../graph/optimizer.ts'
import type { Device, Feeds } from '../../graph/session.ts'
import { input } from '../../graph/tensor.ts'
import { layOut } from './batch.ts'
import { exampleSize, targetSize, type Example } from './examples.ts'
import { drawExamples, type Lesson } from './lessons.ts'
import { pack, type Row } from './packing.ts'
import type { Plan } from './plan.ts'
import { Transformer } from './transformer.ts'
import { protoLanguage, type Vocabulary } from './vocabulary.ts'

/** The share of the steps in which the learning rate rises; it then falls evenly to nothing. */
const warmUp = 0.05

/** The examples of this many batches are packed together. */
const batchesInPool = 6

export interface Course {
  lessons: readonly Lesson[]
  vocabulary: Vocabulary
  plan: Plan
  device: Device
}

export function trialOf(course: Omit<Course, 'device'>): Trial {
  return (device) => fit({ ...course, device }, new Random(0))
}

/**
 * Trains one Transformer, and yields after each step with the share that is done. Given a state to go on `from`,
 * it draws the batches of the steps already taken, and passes over them.
 */
export async function* fit(
  { lessons, vocabulary, plan, device }: Course,
  random: Random,
  from?: OptimizerState,
): AsyncGenerator<{ done: number; loss: number; snapshot(): Promise<OptimizerState> }> {
  const dropout = new Dropout(plan.dropout, random)
  const transformer = new Transformer(plan.architecture, vocabulary, dropout)
  const { parameters } = transformer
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
  const state = from ?? untrained
  const optimizer = await Optimizer.open(
    { loss, parameters, state },
    { betas: [0.9, 0.98], weightDecay: plan.weightDecay, clipNorm: 1, averagedSteps: plan.steps / 10 },
    device,
  )
  try {
    const batches = endlessBatches(lessons, plan, random)
    for (let step = 1; step <= plan.steps; step++) {
      const done = step / plan.steps
      const rate = plan.learningRate * Math.min(done / warmUp, (1 - done) / (1 - warmUp))
      const [batch, masks] = [batches.next().value, dropout.feeds()]
      if (step <= state.steps) continue
      const loss = await optimizer.step({ ...feedsFor(batch, plan), ...masks }, rate)
      yield { done, loss, snapshot: () => optimizer.snapshot() }
    }
  } finally {
    await optimizer.close()
  }
}

function* endlessBatches(lessons: readonly Lesson[], plan: Plan, random: Random): Generator<Row[], never> {
  let pool: Example[] = []
  let poolSize = 0
  for (;;) {
    for (const example of random.shuffled(
      lessons.flatMap((lesson) => drawExamples(lesson, plan.curriculum, random)),
    )) {
      pool.push(example)
      poolSize += exampleSize(example)
      if (poolSize < batchesInPool * plan.batchSize) continue
      let packed = 0
      const batches = Map.groupBy(pack(pool), (row) => {
        const batch = Math.floor((batchesInPool * packed) / poolSize)
        for (const each of row) packed += exampleSize(each)
        return batch
      })
      yield* random.shuffled([...batches.values()])
      pool = []
      poolSize = 0
    }
  }
}

/** Lays out a batch, and gives each target place its share in the loss. */
function feedsFor(rows: readonly Row[], plan: Plan): Feeds {
  const { feeds, starts, places } = layOut(rows)
  const weights = new Float32Array(places)
  for (const [{ targets }, placed] of starts) {
    targets.forEach((form, target) => {
      weights
        .subarray(placed[target])
        .fill(form.language === protoLanguage ? 1 : plan.reflexWeight, 0, targetSize([form]))
    })
  }
  const total = weights.reduce((all, weight) => all + weight, 0)
  return { ...feeds, shares: { data: weights.map((weight) => weight / total), shape: [places, 1] } }
}
