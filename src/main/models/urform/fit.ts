import { Random } from '../../../core/math/random.ts'
import { Adam, type AdamState } from '../../graph/adam.ts'
import { crossEntropy } from '../../graph/cross-entropy.ts'
import type { Trial } from '../../graph/devices.ts'
import { Dropout } from '../../graph/dropout.ts'
import { multiply, sum } from '../../graph/operations.ts'
import type { Device } from '../../graph/session.ts'
import { input } from '../../graph/tensor.ts'
import type { Vocabulary } from '../common/vocabulary.ts'
import { endlessBatches, feedsFor } from './batches.ts'
import type { EncodedSet } from './sampling.ts'
import { type Plan, suitedTo } from './plan.ts'
import { Transformer } from './transformer.ts'

/** The share of the steps in which the learning rate rises; it then falls evenly to nothing. */
const warmUp = 0.05

export interface TrainingRun {
  encoded: readonly EncodedSet[]
  vocabulary: Vocabulary
  plan: Plan
  device: Device
}

export function trialOf(run: Omit<TrainingRun, 'device'>): Trial {
  return (device) => fit({ ...run, plan: suitedTo(device, run.plan), device }, new Random(0))
}

/**
 * Trains one Transformer, and yields after each step with the share that is done. Given a state to go on `from`,
 * it draws the batches of the steps already taken, and passes over them.
 */
export async function* fit(
  run: TrainingRun,
  random: Random,
  from?: AdamState,
): AsyncGenerator<{ done: number; loss: number; snapshot(): Promise<AdamState> }> {
  const { encoded, plan } = run
  const { optimizer, dropout } = await openTraining(run, random, from)
  try {
    const batches = endlessBatches(encoded, plan, random)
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
  { vocabulary, plan, device }: TrainingRun,
  random: Random,
  from?: AdamState,
): Promise<{ optimizer: Adam; dropout: Dropout }> {
  const dropout = new Dropout(plan.dropout, random)
  const transformer = new Transformer(plan.architecture, vocabulary, dropout)
  const { parameters, squares } = transformer
  const { logits } = transformer.decode(transformer.encode())
  const losses = crossEntropy(logits, input('expected', [null], 'int32'), plan.labelSmoothing)
  const loss = sum(multiply(losses, input('shares', [null, 1])))

  // They are drawn in any case, so that the random stream goes on from the same place.
  const untrained = Adam.start(parameters.initial(random))
  const optimizer = await Adam.open(
    { loss, parameters, state: from ?? untrained },
    {
      betas: [0.9, 0.98],
      epsilon: 1e-8,
      epsilonHat: true,
      decoupled: true,
      weightDecay: plan.weightDecay,
      clipNorm: 1,
      averagedSteps: plan.steps / 10,
      squares,
    },
    device,
  )
  return { optimizer, dropout }
}
