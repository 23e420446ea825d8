import { z } from 'zod'
import type { Groundwork } from '../../../core/comparative/reconstructor.ts'
import { aspects } from '../../../core/correspondences/environments.ts'
import type { Subgroups } from '../../../core/family/node.ts'
import type { CognateSet, Word } from '../../../core/lexicon/cognates.ts'
import { encode, readSaved } from '../common/saving.ts'

const spelling = z.array(z.int().min(0))

/** The counts take a moment to make and far more room than the sets that they come from, so the sets are kept. */
export const packedSets = z
  .object({
    segments: z.array(z.string()),
    /** For each set, its protoform, which is empty if it has none, and its reflexes with their languages. */
    sets: z.array(z.tuple([spelling, z.array(z.tuple([z.number(), spelling]))])),
  })
  .refine(({ segments, sets }) =>
    sets.every(([protoform, reflexes]) =>
      [protoform, ...reflexes.map(([, word]) => word)].every((word) =>
        word.every((id) => id < segments.length),
      ),
    ),
  )
  .transform(({ segments, sets }): CognateSet[] => {
    const read = (word: number[]): Word => word.map((id) => segments[id]!)
    return sets.map(([protoform, reflexes]) => ({
      protoform: protoform.length > 0 ? read(protoform) : null,
      reflexes: reflexes.map(([language, word]) => ({ language, segments: read(word) })),
    }))
  })

/** Sets as plain data, which `packedSets` reads back. */
export function packSets(sets: readonly CognateSet[]): z.input<typeof packedSets> {
  const ids = new Map<string, number>()
  const spell = (word: Word): number[] =>
    word.map((segment) => ids.get(segment) ?? ids.set(segment, ids.size).size - 1)
  return {
    sets: sets.map(({ protoform, reflexes }) => [
      spell(protoform ?? []),
      reflexes.map(({ language, segments }) => [language, spell(segments)]),
    ]),
    segments: [...ids.keys()],
  }
}

/** Those that a model weighs by. One from before the tree has none. */
export const savedSubgroups = z.array(z.array(z.number())).default([])

const proto = z.string().nullable()
const postulate = z.object({
  id: z.number().nullable(),
  signatures: z.array(z.object({ reflexes: z.record(z.string(), z.string()) })),
  proto,
  splits: z.array(
    z.object({ condition: z.object({ side: z.enum(aspects), contexts: z.array(z.string()) }), proto }),
  ),
})
const savedGroundwork = z
  .object({ subgroups: savedSubgroups, postulates: z.array(postulate).default([]) })
  .prefault({})

const format = 1
const schema = z.object({
  format: z.literal(format),
  counted: packedSets,
  subgroups: savedSubgroups,
  groundwork: savedGroundwork,
})

export function toBytes(
  sets: readonly CognateSet[],
  subgroups: Subgroups,
  groundwork: Groundwork,
): Uint8Array {
  return encode({ format, counted: packSets(sets), subgroups, groundwork })
}

/** Throws a `UserError` unless the bytes are a whole model of this format. */
export function fromBytes(bytes: Uint8Array): z.output<typeof schema> {
  return readSaved(schema, bytes)
}
