import { z } from 'zod'
import { maxWordLength } from '../../../core/training/word-length.ts'
import { encode, floats, readSaved } from '../common/saving.ts'
import { Vocabulary } from '../common/vocabulary.ts'
import type { Network, NetworkRecipe } from './network.ts'
import { reserved } from './tokens.ts'

/** All that training produces. */
export interface Saved<Shape> {
  shape: Shape
  vocabulary: Vocabulary
  /** The most segments in a word that it writes. */
  maxLength: number
  weights: Float32Array
}

const format = 1

/** The name under which a recipe's models and checkpoints are kept. */
export function kindOf({ task, name }: Pick<NetworkRecipe<unknown>, 'task' | 'name'>): string {
  return `${task}-${name}`
}

export function modelToBytes<Shape>(
  recipe: NetworkRecipe<Shape>,
  { vocabulary: { segments, languages }, ...rest }: Saved<Shape>,
): Uint8Array {
  return encode({ format, kind: kindOf(recipe), segments, languages, ...rest })
}

/** Throws a `UserError` unless the bytes are a whole model of this recipe. */
export function modelFromBytes<Shape>(
  recipe: NetworkRecipe<Shape>,
  bytes: Uint8Array,
): { saved: Saved<Shape>; network: Network } {
  const schema = z.object({
    format: z.literal(format),
    kind: z.literal(kindOf(recipe)),
    segments: z.array(z.string()).min(1),
    languages: z.array(z.number()),
    shape: recipe.shape,
    maxLength: z.int().min(1).max(maxWordLength),
    weights: floats,
  })
  const built = schema.transform(({ segments, languages, shape, maxLength, weights }) => {
    const vocabulary = new Vocabulary(reserved, segments, languages)
    const network = recipe.build(shape, vocabulary)
    z.literal(network.parameters.size).parse(weights.length)
    return { saved: { shape, vocabulary, maxLength, weights }, network }
  })
  return readSaved(built, bytes)
}
