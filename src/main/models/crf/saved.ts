import { z } from 'zod'
import { encode, floats, readSaved } from '../common/saving.ts'
import { Daughter, type Family } from './daughter.ts'
import { Features } from './features.ts'
import { longestList, widestWindow } from './plan.ts'

/** The weights mean nothing without the order in which `Features` numbers them. A change to that is a new format. */
const format = 1

const word = z.array(z.string())
const example = z
  .object({ reflex: word, labels: z.array(word) })
  .refine(({ reflex, labels }) => labels.length === reflex.length + 2)

export const savedDaughter = z
  .object({ window: z.int().min(1).max(widestWindow), examples: z.array(example).min(1), weights: floats })
  .transform(
    ({ window, examples, weights }) =>
      new Daughter(new Features(examples, window), new Float64Array(weights)),
  )
  .refine(({ features, weights }) => weights.length === features.size)

const family = z.object({
  format: z.literal(format),
  listLength: z.int().min(1).max(longestList),
  daughters: z.array(z.tuple([z.number(), savedDaughter])).min(1),
})

export function toBytes({ daughters, listLength }: Family): Uint8Array {
  return encode({ format, listLength, daughters: [...daughters] })
}

/** Throws a `UserError` unless the bytes are a whole model of this format. */
export function fromBytes(bytes: Uint8Array): Family {
  const { daughters, listLength } = readSaved(family, bytes)
  return { daughters: new Map(daughters), listLength }
}
