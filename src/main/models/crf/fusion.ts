import type { Vote, Word } from '../../../core/lexicon/cognates.ts'
import type { Prediction } from './daughter.ts'
import { keyOf } from './labels.ts'

export interface Fused {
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
  predictions: ReadonlyMap<number, Pick<Prediction, 'list'>>,
  worth: (vote: Vote) => number,
): Fused[] {
  const fused = new Map<string, Fused>()
  for (const [language, { list }] of predictions) {
    list.forEach(({ segments, probability }, place) => {
      const vote = { language, rank: place + 1, probability }
      const entry = fused.get(keyOf(segments)) ?? { segments, votes: [], score: 0 }
      entry.votes.push(vote)
      entry.score += worth(vote) / predictions.size
      fused.set(keyOf(segments), entry)
    })
  }
  // Ties go by the spelling, and not by which daughter spoke first.
  return [...fused]
    .sort(([one, first], [other, second]) => second.score - first.score || (one < other ? -1 : 1))
    .map(([, entry]) => entry)
}
