import type { Knob } from '../../../core/training/settings.ts'
import type { Learner, Reconstructor } from '../types.ts'

const knobs: readonly Knob[] = [
  { name: 'base', label: 'Use the larger model (base)', kind: 'switch' },
  { name: 'full', label: 'Tune every weight, without adapters', kind: 'switch' },
  { name: 'rank', label: 'Rank of the adapters', kind: 'integer', least: 1, most: 64 },
  { name: 'subwords', label: 'Cut words into subwords, not letters', kind: 'switch' },
  { name: 'wholeVocabulary', label: 'Keep the whole output layer', kind: 'switch' },
  { name: 'promptLength', label: 'Most tokens in a prompt', kind: 'integer', least: 32, most: 512 },
  { name: 'epochs', label: 'Epochs', kind: 'number', least: 0.001, most: 1000 },
  { name: 'batchSize', label: 'Cognate sets in a batch', kind: 'integer', least: 1, most: 256 },
  {
    name: 'learningRate',
    label: 'Learning rate',
    kind: 'number',
    least: 1e-6,
    most: 0.1,
    search: { least: 2e-3, most: 3e-2, logarithmic: true },
  },
  { name: 'plainRate', label: 'Use one rate for all tensors, whatever their size', kind: 'switch' },
  { name: 'warmupSteps', label: 'Warm-up steps', kind: 'integer', least: 0, most: 100_000 },
  { name: 'weightDecay', label: 'Weight decay', kind: 'number', least: 0, most: 0.1 },
  { name: 'dropout', label: 'Dropout', kind: 'number', least: 0, most: 0.9, search: { least: 0, most: 0.2 } },
  { name: 'patience', label: 'Checks without a gain before stopping', kind: 'integer', least: 1, most: 1000 },
  { name: 'devBeams', label: 'Beams when checking', kind: 'integer', least: 1, most: 10 },
  { name: 'allDevSets', label: 'Check on all the dev sets', kind: 'switch' },
]

export const flanT5: Learner<Reconstructor> = {
  name: 'flan-t5',
  description:
    'Dinu et al. 2024: the pretrained language model Flan-T5, fine-tuned. It needs its weights, and suits Latin spelling.',
  knobs,
  presets: {
    // Appendix A.1.4.
    dinu: {
      base: true,
      full: true,
      subwords: true,
      wholeVocabulary: true,
      promptLength: 64,
      epochs: 300,
      batchSize: 50,
      learningRate: 1e-4,
      plainRate: true,
      warmupSteps: 500,
      weightDecay: 1e-5,
      dropout: 0.1,
      patience: 3,
      devBeams: 10,
      allDevSets: true,
    },
  },
  train: async (...given) => (await import('./train.ts')).train(...given),
  load: async (...given) => (await import('./train.ts')).load(...given),
}
