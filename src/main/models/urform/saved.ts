import { z } from 'zod'
import type { CognateSet } from '../../../core/cognates.ts'
import { UserError } from '../../../core/errors.ts'
import { packedSets, packSets } from '../correspondence/saved.ts'
import { Transformer, type Architecture } from './transformer.ts'
import { Vocabulary } from './vocabulary.ts'

/** All that training produces. */
export interface Trained {
  architecture: Architecture
  vocabulary: Vocabulary
  /** The weights of each Transformer of the ensemble. */
  members: readonly Float32Array[]
  /** The sets from which the counting model is made. */
  counted: readonly CognateSet[]
  /** Whether the members have learned from guesses for the sets without a protoform; see `halfOf`. */
  selfTaught: boolean
}

const format = 1

const schema = z.object({
  format: z.literal(format),
  architecture: z
    .object({ width: z.int().min(1).max(1024), heads: z.int().min(1), layers: z.int().min(1).max(24) })
    .refine(({ width, heads }) => width % heads === 0),
  segments: z.array(z.string()),
  languages: z.array(z.number()),
  members: z.array(z.string()).min(1),
  counted: packedSets,
  selfTaught: z.boolean(),
})

/** Writes a model as JSON, with its weights as 32-bit floats in Base64. */
export function toBytes({
  architecture,
  vocabulary: { segments, languages },
  members,
  counted,
  selfTaught,
}: Trained): Uint8Array {
  const encoded = members.map((weights) =>
    Buffer.from(weights.buffer, weights.byteOffset, weights.byteLength).toString('base64'),
  )
  return new TextEncoder().encode(
    JSON.stringify({
      format,
      architecture,
      segments,
      languages,
      members: encoded,
      counted: packSets(counted),
      selfTaught,
    }),
  )
}

/** Throws a `UserError` unless the bytes are a whole model of this format. */
export function fromBytes(bytes: Uint8Array): Trained {
  try {
    const { architecture, segments, languages, members, counted, selfTaught } = schema.parse(
      JSON.parse(new TextDecoder().decode(bytes)),
    )
    const vocabulary = new Vocabulary(segments, languages)
    const { size } = new Transformer(architecture, vocabulary).parameters
    const weights = z
      .instanceof(Float32Array)
      .refine((values) => values.length === size && values.every(Number.isFinite))
    const decode = (text: string): Float32Array =>
      new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer)
    return {
      architecture,
      vocabulary,
      counted,
      selfTaught,
      members: members.map((text) => weights.parse(decode(text))),
    }
  } catch (cause) {
    throw new UserError(
      'This model is damaged, or was saved by a newer version of Urform. Train a new model.',
      { cause },
    )
  }
}
