import type { Random } from '../../../core/random.ts'
import { Dropout } from '../../graph/dropout.ts'
import { add, multiply, oneHot, sum } from '../../graph/operations.ts'
import { Optimizer } from '../../graph/optimizer.ts'
import type { Device, Feeds } from '../../graph/session.ts'
import { input } from '../../graph/tensor.ts'
import { pack } from './batch.ts'
import { exampleSize, sizeOf, type Example } from './examples.ts'
import { drawExamples, type Lesson } from './lessons.ts'
import type { Plan } from './plan.ts'
import { Transformer } from './transformer.ts'
import { protoLanguage, type Vocabulary } from './vocabulary.ts'

/** The share of the steps in which the learning rate rises; it then falls evenly to nothing. */
const warmUp = 0.05

/** Trains one Transformer. After each step it yields the share that is done, the loss and the averaged weights. */
export async function* fit(
  lessons: readonly Lesson[],
  vocabulary: Vocabulary,
  plan: Plan,
  device: Device,
  random: Random,
): AsyncGenerator<{ done: number; loss: number; weights: Float32Array }> {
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

  const optimizer = await Optimizer.open(
    { loss, parameters, weights: parameters.initial(random) },
    { betas: [0.9, 0.98], weightDecay: plan.weightDecay, clipNorm: 1, averagedSteps: plan.steps / 10 },
    device,
  )
  try {
    const examples = endlessExamples(lessons, plan, random)
    for (let step = 1; step <= plan.steps; step++) {
      const done = step / plan.steps
      const rate = plan.learningRate * Math.min(done / warmUp, (1 - done) / (1 - warmUp))
      const loss = await optimizer.step({ ...nextBatch(examples, plan), ...dropout.feeds() }, rate)
      yield { done, loss, weights: optimizer.averagedWeights }
    }
  } finally {
    await optimizer.close()
  }
}

function* endlessExamples(lessons: readonly Lesson[], plan: Plan, random: Random): Generator<Example, never> {
  for (;;) {
    yield* random.shuffled(lessons.flatMap((lesson) => drawExamples(lesson, plan.curriculum, random)))
  }
}

/** Packs the next examples, and gives each target place its share in the loss. */
function nextBatch(stream: Generator<Example, never>, plan: Plan): Feeds {
  const examples: Example[] = []
  for (let size = 0; size < plan.batchSize;) {
    const example = stream.next().value
    examples.push(example)
    size += exampleSize(example)
  }
  const { feeds, starts, places } = pack(examples)
  const weights = new Float32Array(places)
  for (const [{ targets }, placed] of starts) {
    targets.forEach((form, target) => {
      weights
        .subarray(placed[target])
        .fill(form.language === protoLanguage ? 1 : plan.reflexWeight, 0, sizeOf([form]))
    })
  }
  const total = weights.reduce((all, weight) => all + weight, 0)
  return { ...feeds, shares: { data: weights.map((weight) => weight / total), shape: [places, 1] } }
}
