import type { NetworkRecipe } from '../seq2seq/network.ts'
import { networkOf } from './network.ts'
import { planFor } from './plan.ts'
import { shapeSchema, type Design, type Shape } from './shape.ts'

export function recipeFor(design: Design): NetworkRecipe<Shape> {
  return {
    name: `${design.authors}-transformer`,
    task: design.reads === 'daughters' ? 'reconstruction' : 'prediction',
    shape: shapeSchema,
    plan: (size, effort, options) => planFor(design, size, effort, options),
    build: (shape, vocabulary) => networkOf(design, shape, vocabulary),
  }
}
