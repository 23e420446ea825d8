import { applyRule } from '../derive.ts'
import { type Phone, type Phonology, soundsOf } from '../phonology.ts'
import type { Candidate } from './candidates.ts'
import { distance, type WordPair } from './sites.ts'

/** For each two rules, how many segments are lost by running the first before the second and not after it. */
function lossesOf(
  candidates: readonly Candidate[],
  pairs: readonly WordPair[],
  phonology: Phonology,
): number[][] {
  const losses = candidates.map(() => candidates.map(() => 0))
  const apply = (index: number, word: readonly Phone[]): readonly Phone[] =>
    applyRule(phonology, candidates[index]!.rule, word)
  for (const { word, goal } of pairs) {
    const alone = candidates.map((_, index) => apply(index, word))
    alone.forEach((afterFirst, first) => {
      if (afterFirst === word) return
      alone.forEach((afterSecond, second) => {
        if (second === first || (second < first && afterSecond !== word)) return
        const forwards = apply(second, afterFirst)
        const backwards = afterSecond === word ? afterFirst : apply(first, afterSecond)
        if (forwards === backwards || soundsOf(forwards) === soundsOf(backwards)) return
        const loss = distance(forwards, goal) - distance(backwards, goal)
        losses[first]![second]! += loss
        losses[second]![first]! -= loss
      })
    })
  }
  return losses
}

/**
 * Orders rules so that they feed and bleed each other as the reflexes ask: each place goes to the rule that loses
 * least by preceding all that remain. Where the data do not care, conditioned rules come before general ones, and
 * parallel changes come together.
 */
export function ordered(
  candidates: readonly Candidate[],
  pairs: readonly WordPair[],
  phonology: Phonology,
): Candidate[] {
  const losses = lossesOf(candidates, pairs, phonology)
  const remaining = new Set(candidates.keys())
  const order: Candidate[] = []
  while (remaining.size > 0) {
    let best = { index: -1, cost: Infinity }
    for (const index of remaining) {
      const { environment, shift } = candidates[index]!
      let [lost, won] = [0, 0]
      for (const other of remaining) {
        lost += Math.max(0, losses[index]![other]!)
        won += Math.max(0, losses[other]![index]!)
      }
      const isParallel = shift === order.at(-1)?.shift && environment === order.at(-1)?.environment
      const preference = isParallel ? 0 : environment === '' ? 0.2 : 0.1
      const cost = lost === 0 ? preference : 1 + lost / (lost + won)
      if (cost < best.cost) best = { index, cost }
    }
    remaining.delete(best.index)
    order.push(candidates[best.index]!)
  }
  return order
}
