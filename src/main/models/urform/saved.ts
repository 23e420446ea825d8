import { z } from 'zod'
import type { Subgroups } from '../../../core/family/node.ts'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { Vocabulary } from '../common/vocabulary.ts'
import { packedSets, packSets, savedSubgroups } from '../correspondence/saved.ts'
import { damaged, encode, floats, readSaved } from '../common/saving.ts'
import { Transformer, type Architecture } from './transformer.ts'
import { reserved } from './tokens.ts'

/** All that training produces. */
export interface Trained {
  architecture: Architecture
  vocabulary: Vocabulary
  /** The weights of each Transformer of the ensemble. */
  members: readonly Float32Array[]
  /** The sets from which the counting model is made. */
  counted: readonly CognateSet[]
  subgroups: Subgroups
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
  subgroups: savedSubgroups,
  selfTaught: z.boolean(),
})

export function toBytes({
  architecture,
  vocabulary,
  members,
  counted,
  subgroups,
  selfTaught,
}: Trained): Uint8Array {
  const { segments, languages } = vocabulary
  return encode({
    format,
    architecture,
    segments,
    languages,
    members,
    counted: packSets(counted),
    subgroups,
    selfTaught,
  })
}

/** Throws a `UserError` unless the bytes are a whole model of this format. */
export function fromBytes(bytes: Uint8Array): Trained {
  const { segments, languages, ...rest } = readSaved(schema, bytes)
  const vocabulary = new Vocabulary(reserved, segments, languages)
  const { size } = new Transformer(rest.architecture, vocabulary).parameters
  if (rest.members.some(({ length }) => length !== size)) throw damaged()
  return { ...rest, vocabulary }
}
