/** The hyperparameters that Lu, Wang & Mortensen (2024) found for their data sets, and those of Dinu et al. (2024). */
import { type Presets, presetsOf } from '../seq2seq/presets.ts'

/** Table 16. */
export const kimTransformerPresets: Presets = {
  ...presetsOf({
    batchSize: [512, 64],
    learningRate: [0.00055615, 0.000595262],
    epochs: [194, 209],
    dropout: [0.170582, 0.293413],
    width: [256, 64],
    feedForward: [133, 857],
    heads: [1, 2],
    decoderLayers: [5, 3],
    encoderLayers: [4, 6],
    warmupEpochs: [1, 4],
    weightDecay: [8.4814e-7, 8.26112e-7],
  }),
  // Appendix A.1.3 of Dinu et al.
  dinu: {
    batchSize: 1,
    learningRate: 0.00013,
    epochs: 200,
    dropout: 0.202,
    width: 128,
    feedForward: 128,
    heads: 8,
    decoderLayers: 3,
    encoderLayers: 3,
    warmupEpochs: 50,
    weightDecay: 0,
  },
}

/** Table 12. */
export const kimPredictorPresets = presetsOf({
  batchSize: [512, 32, 32, 128, 64],
  learningRate: [0.001331, 0.000275041, 0.00223748, 0.00103299, 0.00117782],
  epochs: [413, 186, 177, 514, 383],
  dropout: [0.109371, 0.352477, 0.239702, 0.159863, 0.250876],
  width: [128, 128, 64, 64, 64],
  feedForward: [429, 1002, 962, 275, 677],
  heads: [1, 16, 16, 2, 8],
  decoderLayers: [2, 8, 7, 3, 2],
  encoderLayers: [5, 2, 4, 6, 3],
  warmupEpochs: [20, 17, 40, 5, 37],
  weightDecay: [6.29736e-7, 5.34183e-7, 9.50859e-7, 4.76354e-7, 9.89944e-7],
})

/** Table 14. */
export const aroraTransformerPresets = presetsOf({
  batchSize: [32, 256, 32, 64, 32],
  feedForward: [295, 832, 535, 786, 110],
  width: [64, 64, 256, 128, 64],
  dropout: [0.199505, 0.447951, 0.443183, 0.263578, 0.251537],
  learningRate: [0.000561076, 0.00234191, 0.00260176, 0.00161177, 0.00164335],
  epochs: [361, 437, 536, 207, 264],
  heads: [4, 2, 4, 1, 4],
  layers: [4, 5, 3, 5, 7],
  warmupEpochs: [9, 49, 11, 2, 9],
})
