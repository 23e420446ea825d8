/** Tensors and facts about them as bytes for the project: safetensors, which may point to more in the cache. */
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { Safetensors, toSafetensors, type NamedValues } from '../../graph/safetensors.ts'
import { shelf } from '../../pretrained/cache.ts'
import { keep, recall } from '../../pretrained/tuned.ts'
import { chunksWithin } from '../common/chunks.ts'

/** The most bytes of tensors in a project, and about the most in one file of the cache. */
const largest = 2 ** 27

/** The tensors go to the cache if `outside` says so, or if they are large. */
export function pack(
  facts: object,
  tensors: NamedValues,
  outside: boolean,
): { bytes: Uint8Array; hashes: string[] } {
  const shards = chunksWithin(Object.entries(tensors), largest, ([, { data }]) => data.byteLength)
  const inside = !outside && shards.length <= 1
  const hashes = inside ? [] : shards.map((shard) => keep(toSafetensors(Object.fromEntries(shard))))
  const metadata = { facts: JSON.stringify(facts), hashes: JSON.stringify(hashes) }
  return { bytes: toSafetensors(inside ? tensors : {}, metadata), hashes }
}

export function unpack<Facts>(
  schema: z.ZodType<Facts>,
  bytes: Uint8Array,
): { facts: Facts; tensors: NamedValues; hashes: string[] } {
  const file = Safetensors.of(bytes)
  const facts = schema.parse(JSON.parse(file.metadata.facts ?? ''))
  const hashes = z.array(z.string()).parse(JSON.parse(file.metadata.hashes ?? ''))
  const tensors = file.readAll()
  for (const hash of hashes) Object.assign(tensors, Safetensors.of(recall(hash)).readAll())
  return { facts, tensors, hashes }
}

/** Takes files that `pack` or `unpack` named out of the cache. */
export function discard(hashes: readonly string[]): void {
  for (const hash of hashes) rmSync(join(shelf('tuned'), hash), { force: true })
}
