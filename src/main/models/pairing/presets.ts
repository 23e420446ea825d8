import { type Presets, presetsOf } from '../seq2seq/presets.ts'

/** Table 17 of Lu, Wang & Mortensen (2024): k and λ, by reflex predictor and data set. */
export const rerankingPresets: Readonly<Record<string, Presets>> = {
  gru: presetsOf({ beamWidth: [6, 7, 7, 5, 6], lambda: [1.395, 1.62, 1.755, 0.42, 0.87] }),
  'kim-transformer': presetsOf({ beamWidth: [6, 8, 7, 6, 6], lambda: [1.275, 1.755, 2.43, 0.555, 0.99] }),
  'arora-transformer': presetsOf({ beamWidth: [7, 7, 7, 6, 5], lambda: [1.26, 1.575, 2.415, 0.585, 0.915] }),
}
