import type { Random } from '../../../core/math/random.ts'
import { chunksWithin } from '../chunks.ts'
import { exampleSize, sourceSize, type Example } from './examples.ts'

/** The examples of this many batches are sorted by length together. */
const batchesInPool = 12

/** A batch with more places is split, which bounds a step's memory. */
const maxBatchPlaces = 50_000

/** One epoch in random order, cut into batches of about `size` examples of similar length. */
export function drawBatches(examples: readonly Example[], size: number, random: Random): Example[][] {
  const batches = evenParts(random.shuffled(examples), size * batchesInPool)
    .map((pool) =>
      pool.sort(
        (left, right) => sourceSize(left) - sourceSize(right) || left.target.length - right.target.length,
      ),
    )
    .flatMap((pool) => evenParts(pool, size))
    .flatMap((batch) => chunksWithin(batch, maxBatchPlaces, exampleSize))
  return random.shuffled(batches)
}

/** As few runs of at most `size` items as will do, all about equally long. */
function evenParts<Item>(items: readonly Item[], size: number): Item[][] {
  const count = Math.ceil(items.length / size)
  const edge = (part: number): number => Math.floor((part * items.length) / count)
  return Array.from({ length: count }, (_, part) => items.slice(edge(part), edge(part + 1)))
}
