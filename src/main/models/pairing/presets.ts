import type { Options } from '../../../core/training.ts'

const dataSets = ['wikihan', 'wikihan-aug', 'hou', 'rom-phon', 'rom-orth']

const presetsOf = (widths: number[], lambdas: number[]): Record<string, Options> =>
  Object.fromEntries(dataSets.map((name, at) => [name, { beamWidth: widths[at]!, lambda: lambdas[at]! }]))

/** Table 17 of Lu, Wang & Mortensen (2024): k and λ, by reflex predictor and data set. */
export const rerankingPresets: Readonly<Record<string, Record<string, Options>>> = {
  gru: presetsOf([6, 7, 7, 5, 6], [1.395, 1.62, 1.755, 0.42, 0.87]),
  'kim-transformer': presetsOf([6, 8, 7, 6, 6], [1.275, 1.755, 2.43, 0.555, 0.99]),
  'arora-transformer': presetsOf([7, 7, 7, 6, 5], [1.26, 1.575, 2.415, 0.585, 0.915]),
}
