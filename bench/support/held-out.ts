import type { RankedCandidate, Word } from '../../src/core/lexicon/cognates.ts'
import { sameWord } from '../../src/core/lexicon/evidence.ts'
import { breadthOf, weightsFor } from '../../src/main/models/urform/weights.ts'

/** The terms of the default system's score for each candidate of a held-out set. */
export interface HeldOut {
  breadth: number
  candidates: { right: boolean; score: number; beam: number; reflexes: number; doubt: number }[]
}

/** In a benchmark table, the model knows every language. */
export function termsOf(ranked: readonly RankedCandidate[], gold: Word): HeldOut {
  const votes = new Set(ranked[0]?.reflexes.map(({ language }) => language)).size
  const weights = weightsFor(votes)
  return {
    breadth: breadthOf(votes),
    candidates: ranked.map(({ segments, score, beamScore, reflexScore }) => ({
      right: sameWord(segments, gold),
      score,
      beam: beamScore,
      reflexes: reflexScore,
      doubt: (beamScore + weights.reflexes * reflexScore - score) / weights.doubt,
    })),
  }
}
