import type { Knob } from '../../../core/training/settings.ts'
import type { Learner } from '../types.ts'
import type { NetworkRecipe } from './network.ts'
import type { Wrap } from './train.ts'

/** The knobs of a `Schedule` that every architecture has. */
export const scheduleKnobs: readonly Knob[] = [
  { name: 'epochs', label: 'Epochs', kind: 'integer', least: 1, most: 5000 },
  { name: 'warmupEpochs', label: 'Warm-up epochs', kind: 'integer', least: 0, most: 500 },
  {
    name: 'learningRate',
    label: 'Learning rate',
    kind: 'number',
    least: 1e-6,
    most: 0.1,
    search: { least: 3e-4, most: 8e-3, logarithmic: true },
  },
  {
    name: 'batchSize',
    label: 'Cognate sets in a batch',
    kind: 'integer',
    least: 1,
    most: 1024,
    search: { least: 8, most: 128, logarithmic: true },
  },
  {
    name: 'dropout',
    label: 'Dropout',
    kind: 'number',
    least: 0,
    most: 0.9,
    search: { least: 0.05, most: 0.5 },
  },
]

/** A learner that loads its recipe, and with it the runtime, only when it trains or loads. */
export function learnerOf<Shape, Part>(
  about: Omit<Learner<Part>, 'train' | 'load'>,
  recipe: () => Promise<NetworkRecipe<Shape>>,
  wrap: Wrap<Shape, Part>,
): Learner<Part> {
  return {
    ...about,
    train: async (...rest) => (await import('./train.ts')).trainPart(await recipe(), wrap, ...rest),
    load: async (...rest) => (await import('./train.ts')).loadPart(await recipe(), wrap, ...rest),
  }
}
