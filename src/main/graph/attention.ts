import { concat } from './operations.ts'
import { input, type Tensor } from './tensor.ts'

/** Added to an attention score, this hides a place entirely. */
export const hidden = -1e9

/** What an attention layer looks at. Both are rows × heads × places × head width. */
export interface Memory {
  keys: Tensor
  values: Tensor
}

export function extend(past: Memory | undefined, present: Memory): Memory {
  if (!past) return present
  return { keys: concat([past.keys, present.keys], 2), values: concat([past.values, present.values], 2) }
}

/** Memories as a graph's outputs, named `NAME.LAYER.keys` and `NAME.LAYER.values`. */
export function memoryOutputs(name: string, memories: readonly Memory[]): Record<string, Tensor> {
  return Object.fromEntries(
    memories.flatMap(({ keys, values }, layer) => [
      [`${name}.${layer}.keys`, keys],
      [`${name}.${layer}.values`, values],
    ]),
  )
}

/** Inputs that take back the `memoryOutputs` of an earlier run. There is a shape for each layer. */
export function memoryInputs(name: string, shapes: readonly (number | null)[][]): Memory[] {
  return shapes.map((shape, layer) => ({
    keys: input(`${name}.${layer}.keys`, shape),
    values: input(`${name}.${layer}.values`, shape),
  }))
}
