import { UserError } from '../../../core/errors.ts'
import { clamp } from '../../../core/math/numbers.ts'
import type { Effort, Options } from '../../../core/training/settings.ts'
import type { DataSize, Schedule } from '../seq2seq/network.ts'
import type { Design, Shape } from './shape.ts'

type Settings = Shape & Omit<Schedule, 'betas' | 'epsilon'>

/** How long each effort trains, beside the shortest training that learns well. */
const lengths: Readonly<Record<Effort, number>> = { quick: 1, standard: 3.5, thorough: 14 }

/** The places that the shortest training reads, in all its epochs. */
const quickPlaces = 4.8e6

/** The size of a Transformer and the schedule of its training: the options, and for the rest what suits the data. */
export function planFor(
  { authors }: Design,
  size: DataSize,
  effort: Effort,
  options: Options,
): { shape: Shape; schedule: Schedule } {
  const given = options as Partial<Settings & { layers: number }>
  const epochSize = size.sourcePlaces + size.targetPlaces
  const {
    width = 64,
    heads = [4, 2].find((count) => width % count === 0) ?? 1,
    feedForward = 2 * width,
    layers = 2,
    encoderLayers = layers,
    decoderLayers = layers,
    epochs = Math.round(lengths[effort] * clamp(quickPlaces / epochSize, 10, 100)),
    warmupEpochs = epochs / 10,
    ...rest
  } = given
  if (width % heads !== 0)
    throw new UserError(
      `A width of ${width} cannot be shared among ${heads} heads. Choose a multiple of ${heads}.`,
    )
  return {
    shape: { width, heads, feedForward, encoderLayers, decoderLayers },
    schedule: {
      epochs,
      warmupEpochs,
      learningRate: rest.learningRate ?? 3e-3,
      batchSize: rest.batchSize ?? Math.round(clamp(Math.sqrt(size.sets) / 3, 8, 32)),
      dropout: rest.dropout ?? dropoutFor(epochs, size),
      weightDecay: rest.weightDecay ?? 0,
      ...(authors === 'kim' ? { betas: [0.9, 0.999], epsilon: 1e-8 } : { betas: [0.9, 0.98], epsilon: 1e-9 }),
    },
  }
}

/** The more often the same examples come round, the more dropout keeps them from being learnt by heart. */
function dropoutFor(epochs: number, { sets }: DataSize): number {
  return clamp(0.05 * Math.log2(epochs / 10), 0.05, sets > 1500 ? 0.2 : 0.3)
}
