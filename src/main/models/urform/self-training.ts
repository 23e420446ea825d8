import type { CognateSet, RankedCandidate } from '../../../core/lexicon/cognates.ts'
import type { Vocabulary } from '../common/vocabulary.ts'
import { propose } from '../propose.ts'
import type { Model } from '../types.ts'
import { halfOf, isOpen } from './halves.ts'
import { type EncodedSet, encodeSets } from './sampling.ts'

/** More guesses than this would take longer than the training. */
const mostGuesses = 2000

/** Real protoforms are repeated until there is this much of them for each guess, but no more than so many times. */
const [realShare, mostRepeats] = [0.45, 6]

/**
 * Self-training (Scudder 1965; He et al. 2020): all sets, encoded, with the model's guesses for the surest
 * `share` of the open sets in one half. The guesses are reranked, and so better than the network's own.
 */
export async function withGuesses(
  model: Model,
  { sets, vocabulary }: { sets: readonly CognateSet[]; vocabulary: Vocabulary },
  half: number,
  share: number,
): Promise<EncodedSet[]> {
  const asked = sets.filter((set) => isOpen(set) && halfOf(set) === half).slice(0, mostGuesses)
  const ranked = await propose(model, asked, { top: 10, predictFor: 0 }, () => undefined)
  const guesses = new Map(
    [...asked.keys()]
      .filter((set) => ranked[set]!.length > 0)
      .sort((first, second) => ambiguity(ranked[first]!) - ambiguity(ranked[second]!))
      .slice(0, Math.round(share * asked.length))
      .map((set) => [asked[set]!, ranked[set]![0]!.segments]),
  )
  const real = sets.filter((set) => !isOpen(set))
  const repeats = Math.min(mostRepeats, Math.max(1, Math.round((realShare * guesses.size) / real.length)))
  const guessed = [...guesses].map(([{ reflexes }, protoform]) => ({ reflexes, protoform }))
  const others = sets.filter((set) => isOpen(set) && !guesses.has(set))
  return [
    ...encodeSets([...Array<CognateSet[]>(repeats).fill(real).flat(), ...others], vocabulary),
    ...encodeSets(guessed, vocabulary).map((set) => ({ ...set, guessed: true })),
  ]
}

/** The inverse of the first candidate's share among all. */
function ambiguity(ranked: readonly RankedCandidate[]): number {
  return ranked.reduce((sum, { score }) => sum + Math.exp(score - ranked[0]!.score), 0)
}
