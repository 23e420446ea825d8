import type { Random } from '../../../core/math/random.ts'
import { chunksWithin, evenChunks } from '../common/chunks.ts'
import { exampleSize, sourceSize, type Example } from './examples.ts'

/** The examples of this many batches are sorted by length together. */
const batchesInPool = 12

/** A batch with more places is split, which bounds a step's memory. */
const maxBatchPlaces = 50_000

/** One epoch in random order, cut into batches of about `size` examples of similar length. */
export function drawBatches(examples: readonly Example[], size: number, random: Random): Example[][] {
  const batches = evenChunks(random.shuffled(examples), Math.ceil(examples.length / (size * batchesInPool)))
    .map((pool) =>
      pool.sort(
        (left, right) => sourceSize(left) - sourceSize(right) || left.target.length - right.target.length,
      ),
    )
    .flatMap((pool) => evenChunks(pool, Math.ceil(pool.length / size)))
    .flatMap((batch) => chunksWithin(batch, maxBatchPlaces, exampleSize))
  return random.shuffled(batches)
}
