/** The hyperparameters of Lu, Wang & Mortensen (2024), for the data sets on which they tuned them. */
import { presetsOf } from '../seq2seq/presets.ts'

/** Table 15. */
export const gruPresets = presetsOf({
  batchSize: [512, 256],
  dropout: [0.431211, 0.409475],
  embedding: [248, 196],
  feedForward: [375, 421],
  hidden: [78, 278],
  learningRate: [0.000935879, 0.000964557],
  epochs: [472, 298],
  warmupEpochs: [18, 26],
})

/** Table 10. */
export const gruBeamPresets = presetsOf({
  batchSize: [128, 256, 32, 256, 256],
  alpha: [0.912598, 0.600524, 0.63866, 0.825868, 0.70786],
  dropout: [0.405044, 0.496428, 0.497715, 0.430556, 0.489005],
  embedding: [509, 148, 265, 154, 283],
  feedForward: [218, 471, 232, 310, 311],
  hidden: [81, 216, 36, 115, 255],
  learningRate: [0.00062998, 0.000550343, 0.00069197, 0.000762067, 0.000568855],
  epochs: [576, 204, 194, 285, 304],
  warmupEpochs: [19, 3, 24, 50, 50],
})

/** Table 11. */
export const baselinePresets = presetsOf({
  batchSize: [128, 256, 128, 64, 256],
  learningRate: [0.00061081, 0.00128592, 0.0020836, 0.00015389, 0.000931776],
  epochs: [280, 202, 485, 487, 371],
  dropout: [0.422406, 0.411611, 0.402412, 0.467993, 0.481404],
  embedding: [328, 286, 46, 324, 41],
  feedForward: [421, 183, 500, 275, 96],
  gated: [true, false, false, false, true],
  targetLanguages: [false, false, true, false, false],
  hidden: [46, 33, 110, 177, 194],
  layers: [2, 4, 1, 2, 1],
  oneHot: [true, true, true, true, false],
  bidirectional: [true, true, true, true, true],
  latent: [false, true, false, false, false],
  warmupEpochs: [0, 42, 28, 41, 6],
})

/** Table 13. */
export const aroraPresets = presetsOf({
  batchSize: [256, 512, 32, 256, 32],
  bidirectional: [true, true, true, true, true],
  dropout: [0.380055, 0.434051, 0.170343, 0.278587, 0.337712],
  embedding: [319, 284, 169, 508, 473],
  hidden: [353, 397, 367, 448, 422],
  learningRate: [0.000286969, 0.000321132, 0.00143399, 0.000153972, 0.00146615],
  epochs: [506, 434, 542, 436, 179],
  layers: [2, 2, 4, 4, 2],
  warmupEpochs: [37, 43, 14, 16, 10],
})
