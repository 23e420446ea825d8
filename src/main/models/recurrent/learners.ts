import type { Knob } from '../../../core/training/settings.ts'
import { learnerOf, scheduleKnobs } from '../seq2seq/learner.ts'
import { predictorOf, reconstructorOf } from '../seq2seq/parts.ts'
import type { Decoder } from '../seq2seq/decoder.ts'
import type { Reconstructor } from '../types.ts'
import { normalized, poolSearch } from './pool-search.ts'
import { aroraPresets, baselinePresets, gruBeamPresets, gruPresets } from './presets.ts'
import { maxAlpha, maxLayers, maxWidth } from './shapes.ts'

function width(name: string, label: string, widestWorthTrying: number): Knob {
  const search = { least: 32, most: widestWorthTrying, step: 16 }
  return { name, label, kind: 'integer', least: 2, most: maxWidth, search }
}

const widths = [width('embedding', 'Embedding size', 256), width('hidden', 'Hidden size', 160)]
const feedForward = width('feedForward', 'Feed-forward size', 256)

const encoderKnobs: readonly Knob[] = [
  {
    name: 'layers',
    label: 'Layers',
    kind: 'integer',
    least: 1,
    most: maxLayers,
    search: { least: 1, most: 2 },
  },
  { name: 'bidirectional', label: 'Bidirectional encoder', kind: 'switch' },
]

const alpha: Knob = {
  name: 'alpha',
  label: 'Length normalisation α',
  kind: 'number',
  least: 0,
  most: maxAlpha,
  search: { least: 0, most: 1 },
}

const recipes = (): Promise<typeof import('./recipes.ts')> => import('./recipes.ts')

export const gru = learnerOf(
  {
    name: 'gru',
    description: 'The GRU encoder-decoder with attention of Meloni et al. (2021), which gives one candidate',
    knobs: [...widths, feedForward, ...scheduleKnobs],
    presets: gruPresets,
  },
  async () => (await recipes()).reconstruction,
  (decoder) => reconstructorOf(decoder),
)

export const gruBeam = learnerOf(
  {
    name: 'gru-bs',
    description: 'The GRU of Meloni et al. (2021) with the beam search of Lu, Wang & Mortensen (2024)',
    knobs: [...widths, feedForward, alpha, ...scheduleKnobs],
    presets: gruBeamPresets,
  },
  async () => (await recipes()).reconstruction,
  (decoder, shape) => beamReconstructor(decoder, shape.alpha),
)

export const baselineGru = learnerOf(
  {
    name: 'gru',
    description: 'The baseline GRU of Lu, Wang & Mortensen (2024)',
    knobs: [
      ...widths,
      feedForward,
      ...encoderKnobs,
      { name: 'targetLanguages', label: 'Decode with language embedding', kind: 'switch' },
      { name: 'oneHot', label: 'One-hot target encoding', kind: 'switch' },
      { name: 'gated', label: 'Target-gated classifier', kind: 'switch' },
      { name: 'latent', label: 'VAE latent', kind: 'switch' },
      ...scheduleKnobs,
    ],
    presets: baselinePresets,
  },
  async () => (await recipes()).baseline,
  predictorOf,
)

export const aroraGru = learnerOf(
  {
    name: 'arora-gru',
    description: 'The GRU encoder-decoder of Arora et al. (2023)',
    knobs: [...widths, ...encoderKnobs, ...scheduleKnobs],
    presets: aroraPresets,
  },
  async () => (await recipes()).arora,
  predictorOf,
)

/** Searches with a beam as wide as the count asked for. Found and given protoforms alike are scored by m. */
function beamReconstructor(decoder: Decoder, power: number): Reconstructor {
  const raw = reconstructorOf(decoder, poolSearch(power))
  return {
    ...raw,
    async score(queries) {
      const scores = await raw.score(queries)
      return queries.map(({ protoforms }, query) =>
        protoforms.map((word, index) => normalized(scores[query]?.[index] as number, word.length, power)),
      )
    },
  }
}
