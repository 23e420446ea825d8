import type { Vote, Word } from '../../../core/lexicon/cognates.ts'
import type { Opinion } from './daughter.ts'
import { keyOf } from './labels.ts'

export interface Tally {
  segments: Word
  votes: Vote[]
  /** The mean worth of its votes over the daughters; one that does not list it gives nothing. */
  score: number
}

/**
 * Dinu et al. (2024) multiply rank by confidence. Here the rank counts down from 1 for the head of a list, as in a
 * Borda count, and the root of the probability keeps one overconfident daughter from outvoting the rest.
 */
export function worthAmong(listLength: number): (vote: Vote) => number {
  return ({ probability, rank }) => (Math.sqrt(probability) * (listLength + 1 - rank)) / listLength
}

/** Fuses the daughters' lists, best first. */
export function fuse(
  opinions: ReadonlyMap<number, Pick<Opinion, 'list'>>,
  worth: (vote: Vote) => number,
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
  // Ties go by the spelling, and not by which daughter spoke first.
  return [...tallies]
    .sort(([one, first], [other, second]) => second.score - first.score || (one < other ? -1 : 1))
    .map(([, tally]) => tally)
}
