import { z } from 'zod'
import { maxWordLength } from '../../../core/training/word-length.ts'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { encode, floats, readSaved } from '../common/saving.ts'
import { ClosedAlphabet, type Code } from './alphabet.ts'
import { maxCandidates, maxSegments, maxWidth, wholeWord } from './plan.ts'
import { Layout } from './weights.ts'

/** All that training produces. The alphabet, the prior and the count tables follow from the sets and their samples. */
export interface Saved {
  sets: readonly CognateSet[]
  samples: readonly Code[]
  candidates: number
  /** Absent in a model of count tables. */
  network?: { width: number; radius: number; weights: Float32Array } | undefined
}

const header = { format: 1, kind: 'edit-lstm' } as const

const word = z.array(z.string()).min(1).max(maxWordLength)
export const samples = z.array(z.string().min(1).max(maxWordLength))

const model = z
  .object({
    format: z.literal(header.format),
    kind: z.literal(header.kind),
    sets: z
      .array(
        z.object({
          protoform: word.nullable(),
          reflexes: z.array(z.object({ language: z.number(), segments: word })).min(1),
        }),
      )
      .min(1),
    samples,
    candidates: z.int().min(1).max(maxCandidates),
    network: z
      .object({ width: z.int().min(1).max(maxWidth), radius: z.int().min(0).max(wholeWord), weights: floats })
      .optional(),
  })
  .refine(({ sets, samples, network }) => {
    const alphabet = new ClosedAlphabet(sets)
    const isSegment = (letter: Code): boolean =>
      letter.charCodeAt(0) > 0 && letter.charCodeAt(0) < alphabet.size
    return (
      alphabet.size <= maxSegments &&
      samples.length === sets.length &&
      samples.every((sample) => sample.split('').every(isSegment)) &&
      (!network || network.weights.length === new Layout(alphabet, network.width).size)
    )
  })

export function modelToBytes(saved: Saved): Uint8Array {
  return encode({ ...header, ...saved })
}

/** Throws a `UserError` unless the bytes are a whole model of this system. */
export function modelFromBytes(bytes: Uint8Array): Saved {
  return readSaved(model, bytes)
}
