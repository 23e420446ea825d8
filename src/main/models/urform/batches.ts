import type { Random } from '../../../core/math/random.ts'
import type { Feeds } from '../../graph/session.ts'
import { layOut } from './layout.ts'
import { exampleSize, targetSize, type Example } from './examples.ts'
import { drawExamples, type EncodedSet } from './sampling.ts'
import { pack, type Row } from './packing.ts'
import type { Plan } from './plan.ts'
import { protoLanguage } from './tokens.ts'

/** The examples of this many batches are packed together. */
const batchesInPool = 6

export function* endlessBatches(
  encoded: readonly EncodedSet[],
  plan: Plan,
  random: Random,
): Generator<Row[], never> {
  let pool: Example[] = []
  let poolSize = 0
  for (;;) {
    for (const example of random.shuffled(
      encoded.flatMap((set) => drawExamples(set, plan.sampling, random)),
    )) {
      pool.push(example)
      poolSize += exampleSize(example)
      if (poolSize < batchesInPool * plan.batchSize) continue
      let packed = 0
      const batches = Map.groupBy(pack(pool), (row) => {
        const batch = Math.floor((batchesInPool * packed) / poolSize)
        for (const each of row) packed += exampleSize(each)
        return batch
      })
      yield* random.shuffled([...batches.values()])
      pool = []
      poolSize = 0
    }
  }
}

/** Lays out a batch, and gives each target place its share in the loss. */
export function feedsFor(rows: readonly Row[], plan: Plan): Feeds {
  const { feeds, starts, places } = layOut(rows)
  const weights = new Float32Array(places)
  for (const [{ targets }, placed] of starts) {
    targets.forEach((form, target) => {
      weights
        .subarray(placed[target])
        .fill(form.language === protoLanguage ? 1 : plan.reflexWeight, 0, targetSize([form]))
    })
  }
  const total = weights.reduce((all, weight) => all + weight, 0)
  return { ...feeds, shares: { data: weights.map((weight) => weight / total), shape: [places, 1] } }
}
