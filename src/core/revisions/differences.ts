import { align } from '../alignment/pairwise.ts'
import { linesOf } from './law-text.ts'

/** The lines in which two texts differ, each beside what it has become. */
export function changedLines(
  before: string,
  after: string,
): { before: string | null; after: string | null }[] {
  const filled = (text: string): string[] => linesOf(text).filter((line) => line.trim() !== '')
  const [old, now] = [filled(before), filled(after)]
  const unlike = (one: string, other: string): number => {
    if (now.includes(one) || old.includes(other)) return Infinity
    const [own, rival] = [new Set(one.split(' ')), new Set(other.split(' '))]
    return own.symmetricDifference(rival).size / own.union(rival).size
  }
  return align(old, now, {
    gap: () => 1,
    substitution: (one, other) => (one === other ? 0 : 0.9 + unlike(one, other)),
  }).flatMap(([before, after]) => (before === after ? [] : { before, after }))
}
