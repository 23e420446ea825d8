import { z } from 'zod'

/** What tells the published Transformers apart. */
export interface Design {
  /**
   * Kim et al. (2023) normalise after each block and have one table of tokens. Arora et al. (2023) normalise before
   * each block, have a table for each side, and sum the loss over a word.
   */
  authors: 'kim' | 'arora'
  /** Daughters each carry a language vector; a protoform follows the name of the language to predict. */
  reads: 'daughters' | 'protoform'
}

export const limits = { width: 512, heads: 32, feedForward: 2048, layers: 12 } as const

const upTo = (most: number): z.ZodNumber => z.number().int().min(1).max(most)

export const shapeSchema = z
  .object({
    width: upTo(limits.width),
    heads: upTo(limits.heads),
    feedForward: upTo(limits.feedForward),
    encoderLayers: upTo(limits.layers),
    decoderLayers: upTo(limits.layers),
  })
  .refine(({ width, heads }) => width % heads === 0)

export type Shape = z.infer<typeof shapeSchema>
