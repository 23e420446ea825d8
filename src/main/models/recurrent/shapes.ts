/** What each architecture is built from. It is saved with the weights. */
import { z } from 'zod'

export const maxWidth = 1024
export const maxLayers = 6
export const maxAlpha = 2

const width = z.int().min(1).max(maxWidth)

export const reconstructionShape = z.object({
  embedding: width,
  hidden: width,
  feedForward: width,
  alpha: z.number().min(0).max(maxAlpha),
})

export const aroraShape = z.object({
  embedding: width,
  hidden: width,
  layers: z.int().min(1).max(maxLayers),
  bidirectional: z.boolean(),
})

export const baselineShape = aroraShape.extend({
  feedForward: width,
  /** Whether the decoder's tokens are embedded together with their language. */
  targetLanguages: z.boolean(),
  /** Whether the classifier is told the target language. */
  oneHot: z.boolean(),
  /** Whether the classifier has units of its own for each target language. */
  gated: z.boolean(),
  /** Whether the first context is drawn from a learnt Gaussian (Kingma & Welling 2014). */
  latent: z.boolean(),
})

export type ReconstructionShape = z.infer<typeof reconstructionShape>
export type AroraShape = z.infer<typeof aroraShape>
export type BaselineShape = z.infer<typeof baselineShape>
