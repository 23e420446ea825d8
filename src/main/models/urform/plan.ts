import { countReflexes } from '../../../core/lexicon/cognates.ts'
import { clamp, sum } from '../../../core/math/numbers.ts'
import { Random } from '../../../core/math/random.ts'
import type { Device, Effort } from '../../../core/training/settings.ts'
import { ensembleFor, manyReflexes } from './efforts.ts'
import { exampleSize, sourceSize } from './examples.ts'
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
  /** How many invented sets are learned from for each real one with a protoform. */
  crossovers: number
}

/** A part of a member's training, which ends with its learning rate at nothing. */
interface Round {
  /** Of the steps. */
  share: number
  /** The share of the open sets in the member's half for which it learns from its own guess. */
  guesses: number
}

const selfTrainingRounds: readonly Round[] = [
  { share: 0.4, guesses: 0 },
  { share: 0.3, guesses: 0.8 },
  { share: 0.3, guesses: 1 },
]

/** A family is small up to the first number of sets, and large from the second. Between them the plan changes evenly. */
const [fewSets, manySets] = [700, 2500]

/** Reflexes are short up to this mean number of segments, and long from that. Long words take all steps to learn to reconstruct. */
const [shortWords, longWords] = [4.5, 6.5]

/**
 * Plans from the amount of data alone. The more there is, the wider and longer the training, the less dropout and
 * decay, and if words are short, the more of it goes to predicting reflexes.
 */
export function planFor(encoded: readonly EncodedSet[], effort: Effort): Plan {
  const reflexCount = countReflexes(encoded)
  const size = clamp(Math.log(encoded.length / fewSets) / Math.log(manySets / fewSets), 0, 1)
  const bySize = (small: number, large: number): number => small + size * (large - small)
  const wordLength = sum(encoded.map(({ reflexes }) => sourceSize(reflexes))) / reflexCount
  const toReflexes = size * clamp((longWords - wordLength) / (longWords - shortWords), 0, 1)
  const sampling = samplingFor(reflexCount / encoded.length, 3 + 3 * toReflexes)
  const random = new Random(0)
  const examples = encoded.flatMap((set) => drawExamples(set, sampling, random))
  const epochSize = examples.reduce((total, example) => total + exampleSize(example), 0)
  const { isWide, members, length, mostSteps } = ensembleFor(reflexCount, effort)
  const open = encoded.filter(({ protoform }) => !protoform).length
  const selfTrains = members > 1 && open >= Math.max(40, encoded.length / 3)
  return {
    architecture: { width: isWide ? 96 : 64, heads: 4, layers: 2 },
    sampling,
    members,
    rounds: selfTrains ? selfTrainingRounds : [{ share: 1, guesses: 0 }],
    steps: Math.round(
      clamp(length * Math.min(epochSize / 6, 95 * epochSize ** 0.26), 150 * length, mostSteps),
    ),
    batchSize: Math.round(clamp(20 * epochSize ** 0.36, 200, 1500)),
    learningRate: bySize(5e-3, 6e-3),
    weightDecay: bySize(0.3, 0.2),
    dropout: bySize(0.25, 0.15),
    labelSmoothing: 0.1,
    reflexWeight: 0.5 + 0.5 * toReflexes,
    // Wide networks have enough real sets.
    crossovers: clamp(2 - (2 * reflexCount) / manyReflexes, 0, 1),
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
function samplingFor(reflexesInSet: number, fewestReflexes: number): Sampling {
  return {
    wholeShare: clamp(1 / reflexesInSet, 0.05, 0.3),
    withheldShare: clamp(0.3 + reflexesInSet / 100, 0.3, 0.65),
    cognates: Math.round(clamp(reflexesInSet / 5, 3, 8)),
    reflexes: Math.round(clamp(reflexesInSet / 3, fewestReflexes, 16)),
    unknownShare: 0.01,
  }
}
