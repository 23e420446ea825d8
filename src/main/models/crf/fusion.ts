import type { Vote, Word } from '../../../core/cognates.ts'
import type { Opinion } from './daughter.ts'
import { keyOf } from './labels.ts'

export interface Tally {
  segments: Word
  votes: Vote[]
  /** The mean worth of its votes over the daughters; one that does not list it gives nothing. */
  score: number
}

/**
 * Fuses the daughters' lists, best first. Dinu et al. (2024) sum rank times confidence. Taken literally, that would
 * reward a low place, so a vote is worth its probability divided by its rank.
 */
export function fuse(
  opinions: ReadonlyMap<number, Pick<Opinion, 'list'>>,
  worth = ({ probability, rank }: Vote): number => probability / rank,
): Tally[] {
  const tallies = new Map<string, Tally>()
  for (const [language, { list }] of opinions) {
    list.forEach(({ segments, probability }, place) => {
      const vote = { language, rank: place + 1, probability }
      const tally = tallies.get(keyOf(segments)) ?? { segments, votes: [], score: 0 }
      tally.votes.push(vote)
      tally.score += worth(vote) / opinions.size
      tallies.set(keyOf(segments), tally)
    })
  }
  return [...tallies.values()].sort((first, second) => second.score - first.score)
}
