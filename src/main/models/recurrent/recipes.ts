import type { Effort, Options } from '../../../core/training/settings.ts'
import type { DataSize, NetworkRecipe, Schedule } from '../seq2seq/network.ts'
import { AroraGru } from './arora.ts'
import { MeloniGru } from './meloni.ts'
import { networkOf } from './network.ts'
import {
  aroraShape,
  baselineShape,
  reconstructionShape,
  type AroraShape,
  type BaselineShape,
  type ReconstructionShape,
} from './shapes.ts'

type ByEffort = Readonly<Record<Effort, number>>

/** How an architecture trains unless options say otherwise. */
interface Defaults extends Pick<Schedule, 'betas' | 'epsilon' | 'learningRate' | 'dropout'> {
  /** How many places, of sources and targets together, a whole training may read. */
  places: number
  /** Small data stops at this many epochs, however few places that is. */
  epochs: number
  /** The examples in a batch, if the data is ample. */
  batch: number
}

const usualAdam = { betas: [0.9, 0.999], epsilon: 1e-8 } as const

export const reconstruction: NetworkRecipe<ReconstructionShape> = {
  name: 'gru',
  task: 'reconstruction',
  shape: reconstructionShape,
  plan(size, effort, options) {
    const by = (values: ByEffort): number => values[effort]
    const shape = {
      embedding: by({ quick: 64, standard: 96, thorough: 128 }),
      hidden: by({ quick: 64, standard: 80, thorough: 96 }),
      feedForward: by({ quick: 96, standard: 128, thorough: 192 }),
      alpha: 0.7,
    }
    const defaults = {
      ...usualAdam,
      learningRate: by({ quick: 4e-3, standard: 3e-3, thorough: 2e-3 }),
      dropout: by({ quick: 0.3, standard: 0.35, thorough: 0.4 }),
      places: by({ quick: 13e6, standard: 36e6, thorough: 85e6 }),
      epochs: by({ quick: 150, standard: 250, thorough: 500 }),
      batch: 32,
    }
    return { shape: overridden(shape, options), schedule: scheduleFor(size, defaults, options) }
  },
  build(shape, vocabulary) {
    const plain = { layers: 1, bidirectional: false, oneHot: false, gated: false, latent: false }
    const architecture = { ...shape, ...plain, sourceLanguages: true, targetLanguages: true }
    return networkOf('reconstruction', new MeloniGru(architecture, vocabulary))
  },
}

export const baseline: NetworkRecipe<BaselineShape> = {
  name: 'gru',
  task: 'prediction',
  shape: baselineShape,
  plan(size, effort, options) {
    const by = (values: ByEffort): number => values[effort]
    const shape: BaselineShape = {
      embedding: by({ quick: 64, standard: 96, thorough: 128 }),
      hidden: by({ quick: 32, standard: 48, thorough: 48 }),
      feedForward: by({ quick: 96, standard: 128, thorough: 192 }),
      layers: by({ quick: 1, standard: 1, thorough: 2 }),
      bidirectional: true,
      targetLanguages: true,
      oneHot: true,
      gated: false,
      latent: false,
    }
    const defaults = {
      ...usualAdam,
      learningRate: by({ quick: 5e-3, standard: 3e-3, thorough: 2e-3 }),
      dropout: by({ quick: 0.2, standard: 0.3, thorough: 0.35 }),
      places: by({ quick: 8e6, standard: 18e6, thorough: 36e6 }),
      epochs: by({ quick: 80, standard: 140, thorough: 250 }),
      batch: 128,
    }
    return { shape: overridden(shape, options), schedule: scheduleFor(size, defaults, options) }
  },
  build: (shape, vocabulary) =>
    networkOf('prediction', new MeloniGru({ ...shape, sourceLanguages: false }, vocabulary)),
}

export const arora: NetworkRecipe<AroraShape> = {
  name: 'arora-gru',
  task: 'prediction',
  shape: aroraShape,
  plan(size, effort, options) {
    const by = (values: ByEffort): number => values[effort]
    const shape: AroraShape = {
      embedding: by({ quick: 48, standard: 64, thorough: 96 }),
      hidden: by({ quick: 64, standard: 80, thorough: 112 }),
      layers: by({ quick: 1, standard: 2, thorough: 2 }),
      bidirectional: true,
    }
    const defaults = {
      betas: [0.9, 0.98] as const,
      epsilon: 1e-9,
      learningRate: by({ quick: 6e-3, standard: 4e-3, thorough: 2.5e-3 }),
      dropout: by({ quick: 0.25, standard: 0.35, thorough: 0.4 }),
      places: by({ quick: 6e6, standard: 9e6, thorough: 17e6 }),
      epochs: by({ quick: 60, standard: 100, thorough: 160 }),
      batch: 128,
    }
    return { shape: overridden(shape, options), schedule: scheduleFor(size, defaults, options) }
  },
  build: (shape, vocabulary) => networkOf('prediction', new AroraGru(shape, vocabulary)),
}

/** Small data gets smaller batches, so that an epoch still has this many steps. */
const leastStepsInEpoch = 24
const leastEpochs = 8
const warmUpShare = 0.05

function scheduleFor(size: DataSize, defaults: Defaults, options: Options): Schedule {
  const { betas, epsilon, learningRate, dropout } = defaults
  const affordable = Math.round(defaults.places / (size.sourcePlaces + size.targetPlaces))
  const { epochs } = overridden(
    { epochs: Math.max(leastEpochs, Math.min(defaults.epochs, affordable)) },
    options,
  )
  const batchSize = Math.ceil(
    Math.min((defaults.batch * size.sets) / size.examples, size.sets / leastStepsInEpoch),
  )
  const warmupEpochs = Math.floor(warmUpShare * epochs + 0.5)
  const rest = overridden({ warmupEpochs, learningRate, batchSize, dropout }, options)
  return { ...rest, epochs, betas, epsilon, weightDecay: 0 }
}

function overridden<Values extends Options>(defaults: Values, options: Options): Values {
  return Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, options[name] ?? value]),
  ) as Values
}
