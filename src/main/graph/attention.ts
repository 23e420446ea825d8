import { concat } from './operations.ts'
import type { Tensor } from './tensor.ts'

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
