import { z } from 'zod'
import { fromBundle } from '../pairing/bundle.ts'
import { encode, floats } from '../saving.ts'
import { Daughter } from './daughter.ts'
import { Features } from './features.ts'
import { longestList, widestWindow } from './plan.ts'
import type { Family } from './model.ts'

/** The weights mean nothing without the order in which `Features` numbers them. A change to that is a new format. */
const format = 1

const word = z.array(z.string())
const example = z
  .object({ reflex: word, labels: z.array(word) })
  .refine(({ reflex, labels }) => labels.length === reflex.length + 2)

/** The features take a moment to make and far more room than the examples that they come from, so those are kept. */
const daughter = z
  .object({ window: z.int().min(1).max(widestWindow), examples: z.array(example).min(1), weights: floats })
  .transform(
    ({ window, examples, weights }) =>
      new Daughter(new Features(examples, window), new Float64Array(weights)),
  )
  .refine(({ features, weights }) => weights.length === features.size)

const family = z.object({
  format: z.literal(format),
  listLength: z.int().min(1).max(longestList),
  daughters: z.array(z.tuple([z.number(), daughter])).min(1),
})

export function toBytes({ daughters, listLength }: Family): Uint8Array {
  const plain = [...daughters].map(([language, { features, weights }]) => [
    language,
    { window: features.window, examples: features.examples, weights: new Float32Array(weights) },
  ])
  return encode({ format, listLength, daughters: plain })
}

/** Throws a `UserError` unless the bytes are a whole model of this format. */
export function fromBytes(bytes: Uint8Array): Family {
  const { daughters, listLength } = fromBundle(family, bytes)
  return { daughters: new Map(daughters), listLength }
}
