import { z } from 'zod'
import { UserError } from '../../../core/errors.ts'
import type { AdamState } from '../../graph/optimizer.ts'
import type { Network, Recipe } from './network.ts'
import { maxWordLength, Vocabulary } from './vocabulary.ts'

/** All that training produces. */
export interface Saved<Shape> {
  shape: Shape
  vocabulary: Vocabulary
  /** The most segments in a word that it writes. */
  maxLength: number
  weights: Float32Array
}

/** A training between two epochs. */
export interface Checkpoint {
  /** How many are done. */
  epochs: number
  state: AdamState
  /** The weights that made the fewest edits on the dev sets so far. */
  best?: { edits: number; weights: Float32Array } | undefined
}

const format = 1

export const floats = z
  .string()
  .transform((text) => new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer))
  .refine((values) => values.every(Number.isFinite))

/** The name under which a recipe's models and checkpoints are kept. */
export function kindOf({ task, name }: Pick<Recipe<unknown>, 'task' | 'name'>): string {
  return `${task}-${name}`
}

export function modelToBytes<Shape>(
  recipe: Recipe<Shape>,
  { vocabulary: { segments, languages }, ...rest }: Saved<Shape>,
): Uint8Array {
  return encode({ format, kind: kindOf(recipe), segments, languages, ...rest })
}

/** Throws a `UserError` unless the bytes are a whole model of this recipe. */
export function modelFromBytes<Shape>(
  recipe: Recipe<Shape>,
  bytes: Uint8Array,
): { saved: Saved<Shape>; network: Network } {
  const schema = z.object({
    format: z.literal(format),
    kind: z.literal(kindOf(recipe)),
    segments: z.array(z.string()).min(1),
    languages: z.array(z.number()),
    shape: z.unknown(),
    maxLength: z.int().min(1).max(maxWordLength),
    weights: floats,
  })
  try {
    const { segments, languages, maxLength, weights, ...rest } = schema.parse(decode(bytes))
    const shape = recipe.shape.parse(rest.shape)
    const vocabulary = new Vocabulary(segments, languages)
    const network = recipe.build(shape, vocabulary)
    z.literal(network.parameters.size).parse(weights.length)
    return { saved: { shape, vocabulary, maxLength, weights }, network }
  } catch (cause) {
    throw new UserError(
      'This model is damaged, or was saved by a newer version of Urform. Train a new model.',
      { cause },
    )
  }
}

/** `run` identifies the data and the settings. */
export function checkpointToBytes(checkpoint: Checkpoint, run: string): Uint8Array {
  return encode({ format, run, ...checkpoint })
}

/** Undefined unless the bytes are a whole checkpoint of this `run`, whose network has `size` weights. */
export function checkpointFromBytes(bytes: Uint8Array, run: string, size: number): Checkpoint | undefined {
  const whole = floats.refine((values) => values.length === size)
  const schema = z.object({
    format: z.literal(format),
    run: z.literal(run),
    epochs: z.int().min(0),
    state: z.object({ weights: whole, moment: whole, square: whole, steps: z.int().min(0) }),
    best: z.object({ edits: z.number(), weights: whole }).optional(),
  })
  try {
    return schema.parse(decode(bytes))
  } catch {
    return undefined
  }
}

/** JSON, with 32-bit floats in Base64. */
export function encode(data: object): Uint8Array {
  const text = JSON.stringify(data, (_, value: unknown) =>
    value instanceof Float32Array
      ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
      : value,
  )
  return new TextEncoder().encode(text)
}

export function decode(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes))
}
