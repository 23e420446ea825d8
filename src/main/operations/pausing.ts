import { setImmediate } from 'node:timers/promises'
import type { Each } from '../../core/correspondences/tally.ts'

/** An `Each` for one piece of work made of many loops, some of them short. It lets the window in every 20 ms. */
export function pausing(): Each {
  let pausedAt = performance.now()
  return async (items, visit) => {
    let index = 0
    for (const item of items) {
      visit(item, index++)
      if (performance.now() - pausedAt < 20) continue
      await setImmediate()
      pausedAt = performance.now()
    }
  }
}
