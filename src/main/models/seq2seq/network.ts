import type { z } from 'zod'
import type { Random } from '../../../core/math/random.ts'
import type { Effort, Options } from '../../../core/training/settings.ts'
import type { AdamSettings } from '../../graph/adam.ts'
import type { Dropout } from '../../graph/dropout.ts'
import type { Parameters } from '../../graph/parameters.ts'
import type { Device, Feeds } from '../../graph/session.ts'
import type { Tensor } from '../../graph/tensor.ts'
import type { Advance } from '../common/beam-search.ts'
import type { Vocabulary } from '../common/vocabulary.ts'
import type { Example, Prompt, Task } from './examples.ts'

/** An encoder-decoder, as training and decoding see it. */
export interface Network {
  /** All declared by the time that the network is built. */
  parameters: Parameters
  /** Lays out a batch for training. Any noise comes from `random`. */
  batch(examples: readonly Example[], random: Random): Feeds
  loss(dropout?: Dropout): Tensor
  open(device: Device): Promise<Runner>
}

/** A network compiled for use. Calls come in chunks of bounded size and similar length, and are never empty. */
export interface Runner {
  /** The log-probability of each target, its end included. */
  score(weights: Float32Array, examples: readonly Example[]): Promise<number[]>
  /**
   * Reads the prompts and gives a decoder in which prompt `index` owns the `width` slots from `index * width` on.
   * Its first tokens are all `marks.start`.
   */
  start(weights: Float32Array, prompts: readonly Prompt[], width: number): Promise<Advance>
}

/** How long and how fast a network trains. */
export interface Schedule extends AdamSettings {
  epochs: number
  warmupEpochs: number
  learningRate: number
  /** In cognate sets. */
  batchSize: number
  dropout: number
}

/** How much there is to learn from. */
export interface DataSize {
  sets: number
  examples: number
  /** In one epoch, with about three marks for each form of a source and one for a target. */
  sourcePlaces: number
  targetPlaces: number
  tokenCount: number
}

/** One published architecture. `Shape` is the plain data, saved with the weights, from which it is built. */
export interface NetworkRecipe<Shape> {
  /** Marks saved models and checkpoints, together with the task. */
  name: string
  task: Task
  /** Bounds what a saved model may ask for. */
  shape: z.ZodType<Shape>
  /** Throws a `UserError` if the options do not fit together. */
  plan(size: DataSize, effort: Effort, options: Options): { shape: Shape; schedule: Schedule }
  build(shape: Shape, vocabulary: Vocabulary): Network
}

/** Declares a matrix with the uniform start of Glorot & Bengio (2010). A part of a larger one gives that one's `fans`. */
export function xavier(parameters: Parameters, rows: number, columns: number, fans = rows + columns): Tensor {
  return parameters.declare([rows, columns], Math.sqrt(2 / fans))
}
