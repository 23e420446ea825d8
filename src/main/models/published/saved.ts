import { z } from 'zod'
import { maxWordLength } from '../../../core/training/word-length.ts'
import type { AdamState } from '../../graph/adam.ts'
import { decode, encode, floats, readSaved } from '../saving.ts'
import type { Network, Recipe } from './network.ts'
import { Vocabulary } from './vocabulary.ts'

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
  return readSaved(bytes, (data) => {
    const { segments, languages, maxLength, weights, ...rest } = schema.parse(data)
    const shape = recipe.shape.parse(rest.shape)
    const vocabulary = new Vocabulary(segments, languages)
    const network = recipe.build(shape, vocabulary)
    z.literal(network.parameters.size).parse(weights.length)
    return { saved: { shape, vocabulary, maxLength, weights }, network }
  })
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
