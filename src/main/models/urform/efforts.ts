import type { Effort } from '../../../core/training/settings.ts'

/**
 * How many Transformers each effort trains, and for how long beside the shortest training that learns well. An even
 * number keeps two cores busy. Narrow ones are cheap and differ more, so there are more of them.
 */
const byEffort: Readonly<Record<Effort, Record<'wide' | 'narrow' | 'length' | 'mostSteps', number>>> = {
  quick: { wide: 1, narrow: 1, length: 1, mostSteps: 1400 },
  standard: { wide: 2, narrow: 4, length: 1.3, mostSteps: 2700 },
  thorough: { wide: 6, narrow: 12, length: 1.5, mostSteps: 3100 },
}

/** With more reflexes than this, the networks are wide. */
export const manyReflexes = 8000

export function ensembleFor(
  reflexCount: number,
  effort: Effort,
): { isWide: boolean; members: number; length: number; mostSteps: number } {
  const { wide, narrow, ...schedule } = byEffort[effort]
  const isWide = reflexCount > manyReflexes
  return { isWide, members: isWide ? wide : narrow, ...schedule }
}

/** Each member's share of a quick training's steps in an update. Two train side by side, and so take as long as one. */
export function updateShare(members: number): number {
  return 0.45 / Math.ceil(members / 2)
}
