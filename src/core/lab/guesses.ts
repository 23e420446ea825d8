import type { Word } from '../lexicon/cognates.ts'
import type { SetResult } from './results.ts'

/** Candidates for one form, best first, with the form that is right and the id of its set. */
export interface Guess {
  set: number
  candidates: readonly Word[]
  gold: Word
}

/** As in the metrics, two words are one if they are spelt alike, however they are cut into segments. */
export function speltAlike(left: Word, right: Word): boolean {
  return left.join('') === right.join('')
}

export function isRight({ candidates: [first], gold }: Guess): boolean {
  return first !== undefined && speltAlike(first, gold)
}

export function reconstructionOf({ id, candidates, gold }: SetResult): Guess {
  return { set: id, gold, candidates: candidates.map(({ segments }) => segments) }
}

/** The same candidates in the order that they had before reranking. */
export function beamOf(set: SetResult): Guess {
  const candidates = set.candidates.toSorted((left, right) => left.beamRank - right.beamRank)
  return reconstructionOf({ ...set, candidates })
}

export function wasReranked({ candidates }: SetResult): boolean {
  return candidates.some(({ beamRank }, index) => beamRank < (candidates[index - 1]?.beamRank ?? 0))
}

/** One guess for each language with a prediction. It is held to the main form, unless it matches a variant. */
export function reflexGuessesOf(set: SetResult): (Guess & { language: number })[] {
  return [...Map.groupBy(set.reflexes, ({ language }) => language)].flatMap(([language, forms]) => {
    const { predicted, segments } = forms[0]!
    if (!predicted) return []
    const gold = forms.find((form) => speltAlike(form.segments, predicted))?.segments ?? segments
    return [{ set: set.id, language, candidates: [predicted], gold }]
  })
}
