import { z } from 'zod'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { packedSets, packSets } from '../correspondence/saved.ts'
import { encode, floats, readSaved } from '../saving.ts'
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
  members: z.array(floats).min(1),
  counted: packedSets,
  selfTaught: z.boolean(),
})

export function toBytes({
  architecture,
  vocabulary: { segments, languages },
  members,
  counted,
  selfTaught,
}: Trained): Uint8Array {
  return encode({
    format,
    architecture,
    segments,
    languages,
    members,
    counted: packSets(counted),
    selfTaught,
  })
}

/** Throws a `UserError` unless the bytes are a whole model of this format. */
export function fromBytes(bytes: Uint8Array): Trained {
  return readSaved(bytes, (data) => {
    const { architecture, segments, languages, members, counted, selfTaught } = schema.parse(data)
    const vocabulary = new Vocabulary(segments, languages)
    const { size } = new Transformer(architecture, vocabulary).parameters
    for (const weights of members) z.literal(size).parse(weights.length)
    return { architecture, vocabulary, members, counted, selfTaught }
  })
}
