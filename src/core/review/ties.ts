import type { Word } from '../lexicon/cognates.ts'
import { sameWord } from '../lexicon/evidence.ts'

interface Contender {
  segments: Word
  score: number
  /** By language id. */
  predicted: Readonly<Record<number, Word>>
}

/** Candidates that the attested languages cannot tell apart, as after a merger. */
export interface Tie {
  /** The leader first. */
  protoforms: Word[]
  /** The languages without a reflex in which they would differ, with each one's reflex there. */
  witnesses: { language: number; reflexes: Word[] }[]
}

/** A rival whose score is this far behind, twenty times less likely, is out of the running. */
const widestGap = Math.log(20)
const mostTied = 3

/** The tie at the top of a ranking, if there is one: rivals that predict the same in every attested language. */
export function findTie(ranking: readonly Contender[], attested: readonly number[]): Tie | null {
  const [leader, ...rivals] = ranking
  if (!leader || attested.length === 0) return null
  const agree = (rival: Contender, language: number): boolean =>
    sameWord(rival.predicted[language] ?? [], leader.predicted[language] ?? [])
  const tied = rivals
    .filter(
      (rival) =>
        leader.score - rival.score < widestGap && attested.every((language) => agree(rival, language)),
    )
    .slice(0, mostTied - 1)
  if (tied.length === 0) return null
  const all = [leader, ...tied]
  const witnesses = Object.keys(leader.predicted)
    .map(Number)
    .filter((language) => !tied.every((rival) => agree(rival, language)))
    .map((language) => ({ language, reflexes: all.map(({ predicted }) => predicted[language] ?? []) }))
  return { protoforms: all.map(({ segments }) => segments), witnesses }
}
