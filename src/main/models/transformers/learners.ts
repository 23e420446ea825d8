import type { Knob } from '../../../core/training/settings.ts'
import { learnerOf, scheduleKnobs } from '../seq2seq/learner.ts'
import type { NetworkRecipe } from '../seq2seq/network.ts'
import { predictorOf, reconstructorOf } from '../seq2seq/parts.ts'
import type { Learner, Reconstructor, ReflexPredictor } from '../types.ts'
import { aroraTransformerPresets, kimPredictorPresets, kimTransformerPresets } from './presets.ts'
import { limits, type Design, type Shape } from './shape.ts'

const commonKnobs: readonly Knob[] = [
  ...scheduleKnobs,
  {
    name: 'width',
    label: 'Embedding size',
    kind: 'integer',
    least: 8,
    most: limits.width,
    search: { least: 32, most: 128, step: 32 },
  },
  { name: 'heads', label: 'Attention heads', kind: 'integer', least: 1, most: limits.heads },
  {
    name: 'feedForward',
    label: 'Feed-forward size',
    kind: 'integer',
    least: 8,
    most: limits.feedForward,
    search: { least: 64, most: 512, logarithmic: true },
  },
]

function depthKnob(name: string, label: string): Knob {
  return { name, label, kind: 'integer', least: 1, most: limits.layers, search: { least: 1, most: 4 } }
}

const kimKnobs: readonly Knob[] = [
  ...commonKnobs,
  depthKnob('encoderLayers', 'Encoder layers'),
  depthKnob('decoderLayers', 'Decoder layers'),
  { name: 'weightDecay', label: 'Weight decay', kind: 'number', least: 0, most: 0.1 },
]

function recipe(design: Design): () => Promise<NetworkRecipe<Shape>> {
  return async () => (await import('./recipe.ts')).recipeFor(design)
}

export const kimTransformer: Learner<Reconstructor> = learnerOf(
  {
    name: 'transformer',
    description: 'The Transformer of Kim et al. (2023). It reads all reflexes and proposes one protoform.',
    knobs: kimKnobs,
    presets: kimTransformerPresets,
  },
  recipe({ authors: 'kim', reads: 'daughters' }),
  (decoder) => reconstructorOf(decoder),
)

export const kimPredictor: Learner<ReflexPredictor> = learnerOf(
  {
    name: 'kim-transformer',
    description: 'The Transformer of Kim et al. (2023), turned to predict reflexes from a protoform.',
    knobs: kimKnobs,
    presets: kimPredictorPresets,
  },
  recipe({ authors: 'kim', reads: 'protoform' }),
  predictorOf,
)

export const aroraTransformer: Learner<ReflexPredictor> = learnerOf(
  {
    name: 'arora-transformer',
    description: 'The reflex-predicting Transformer of Arora et al. (2023).',
    knobs: [...commonKnobs, depthKnob('layers', 'Layers in the encoder and in the decoder')],
    presets: aroraTransformerPresets,
  },
  recipe({ authors: 'arora', reads: 'protoform' }),
  predictorOf,
)
