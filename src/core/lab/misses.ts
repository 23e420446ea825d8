import type { Word } from '../lexicon/cognates.ts'
import { isRight, reconstructionOf, speltAlike } from './guesses.ts'
import type { Excuse, Leniency } from './leniency.ts'
import type { RunResult, SetResult } from './results.ts'

/** A set whose first proposal is not its protoform. */
export interface Miss extends Pick<SetResult, 'id' | 'code' | 'gloss' | 'gold'> {
  /** The wrong ones among the first 10, best first, each with its place from 1. */
  proposals: { segments: Word; rank: number; excuse: Excuse | null }[]
}

/** A run's misses, and what the linguist's leniency makes of its accuracy. */
export interface Misses {
  count: number
  misses: Miss[]
  /** How many first proposals are acceptable, by category, the largest first. */
  recovered: { category: string; count: number }[]
}

export function missesOf({ sets }: RunResult, leniency: Leniency): Misses {
  const misses = sets
    .filter((set) => !isRight(reconstructionOf(set)))
    .map(({ id, code, gloss, gold, candidates }) => ({
      ...{ id, code, gloss, gold },
      proposals: candidates
        .slice(0, 10)
        .map(({ segments }, place) => ({ segments, rank: place + 1 }))
        .filter(({ segments }) => !speltAlike(segments, gold))
        .map((proposal) => ({ ...proposal, excuse: leniency.excuse({ set: id, gold }, proposal.segments) })),
    }))
  const categories = misses.flatMap(({ proposals: [first] }) => first?.excuse?.category ?? [])
  const recovered = [...Map.groupBy(categories, (category) => category)]
    .map(([category, { length }]) => ({ category, count: length }))
    .sort((one, other) => other.count - one.count)
  return { count: sets.length, misses, recovered }
}
