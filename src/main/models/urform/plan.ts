import { clamp } from '../../../core/math/numbers.ts'
import { Random } from '../../../core/math/random.ts'
import type { Device, Effort } from '../../../core/training/settings.ts'
import { exampleSize } from './examples.ts'
import { drawExamples, type Sampling, type EncodedSet } from './sampling.ts'
import type { Architecture } from './transformer.ts'

/** The size of a model and the schedule of its training. */
export interface Plan {
  architecture: Architecture
  sampling: Sampling
  /** How many Transformers are trained, each from its own random start. */
  members: number
  rounds: readonly Round[]
  /** For each member, over all rounds. */
  steps: number
  /** The places, of sources and targets together, in one step. */
  batchSize: number
  learningRate: number
  weightDecay: number
  dropout: number
  labelSmoothing: number
  /** The weight in the loss of a reflex's token, beside 1 for a protoform's. */
  reflexWeight: number
}

/** A part of a member's training, which ends with its learning rate at nothing. */
interface Round {
  /** Of the steps. */
  share: number
  /** The share of the open sets in the member's half for which it learns from its own guess. */
  guesses: number
}

/**
 * How many Transformers each effort trains, and for how long beside the shortest training that learns well. An even
 * number keeps two cores busy. Narrow ones are cheap and differ more, so there are more of them.
 */
const byEffort: Readonly<Record<Effort, { wide: number; narrow: number; length: number }>> = {
  quick: { wide: 1, narrow: 1, length: 1 },
  standard: { wide: 2, narrow: 4, length: 1.3 },
  thorough: { wide: 6, narrow: 12, length: 1.5 },
}

const selfTrainingRounds: readonly Round[] = [
  { share: 0.4, guesses: 0 },
  { share: 0.3, guesses: 0.8 },
  { share: 0.3, guesses: 1 },
]

/** Plans from the amount of data alone: the more there is, the wider and longer, and the less dropout and decay. */
export function planFor(encoded: readonly EncodedSet[], effort: Effort): Plan {
  const reflexCount = encoded.reduce((total, { reflexes }) => total + reflexes.length, 0)
  const sampling = samplingFor(reflexCount / encoded.length)
  const random = new Random(0)
  const examples = encoded.flatMap((set) => drawExamples(set, sampling, random))
  const epochSize = examples.reduce((total, example) => total + exampleSize(example), 0)
  const [isWide, hasManySets] = [reflexCount > 8000, encoded.length > 1500]
  const { length, ...counts } = byEffort[effort]
  const members = isWide ? counts.wide : counts.narrow
  const open = encoded.filter(({ protoform }) => !protoform).length
  const selfTrains = members > 1 && open >= Math.max(40, encoded.length / 3)
  return {
    architecture: { width: isWide ? 96 : 64, heads: 4, layers: 2 },
    sampling,
    members,
    rounds: selfTrains ? selfTrainingRounds : [{ share: 1, guesses: 0 }],
    steps: Math.round(length * clamp(Math.min(epochSize / 6, 95 * epochSize ** 0.26), 150, 2200)),
    batchSize: Math.round(clamp(20 * epochSize ** 0.36, 200, 1500)),
    learningRate: hasManySets ? 6e-3 : 5e-3,
    weightDecay: hasManySets ? 0.2 : isWide ? 0.6 : 0.3,
    dropout: hasManySets ? 0.15 : 0.25,
    labelSmoothing: 0.1,
    reflexWeight: 0.5,
  }
}

/**
 * A card spends most of a small step on starting its operations, and so it takes half as many steps of four times
 * the size. A small family has too few examples for that.
 */
export function suitedTo(device: Device, plan: Plan): Plan {
  if (device === 'cpu' || plan.batchSize < 1000) return plan
  return { ...plan, batchSize: 4 * plan.batchSize, steps: Math.ceil(plan.steps / 2) }
}

/** With many languages, more are withheld, and more are predicted from each set, so that each still gets its turns. */
function samplingFor(reflexesInSet: number): Sampling {
  return {
    wholeShare: clamp(1 / reflexesInSet, 0.05, 0.3),
    withheldShare: clamp(0.3 + reflexesInSet / 100, 0.3, 0.65),
    cognates: Math.round(clamp(reflexesInSet / 5, 3, 8)),
    reflexes: Math.round(clamp(reflexesInSet / 3, 3, 16)),
    unknownShare: 0.01,
  }
}
