import type { Evidence, Word } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { Candidate, Reconstructor, TrainedPart } from '../types.ts'
import type { Family, Prediction } from './daughter.ts'
import { fuse, type Fused, worthAmong } from './fusion.ts'
import { keyOf } from './labels.ts'
import { toBytes } from './saved.ts'

/** The score of a form that no daughter can spell. */
const leastScore = 1e-12

export function partOf(family: Family): TrainedPart<Reconstructor> {
  const worth = worthAmong(family.listLength)
  const assess = (set: Evidence & { protoforms: readonly Word[] }): Fused[] => {
    const predictions = predictionsOf(family, set)
    const fused = fuse(predictions, worth)
    // A form on no list goes by its probability, but stays behind the forms that are listed.
    const unlisted = (segments: Word): Fused => {
      const total = [...predictions.values()].reduce((sum, each) => sum + each.probabilityOf(segments), 0)
      const score = total / (predictions.size || 1) / (family.listLength + 1)
      return { segments, votes: [], score: Math.min(score, fused.at(-1)?.score ?? 1) }
    }
    return set.protoforms.map(
      (form) => fused.find(({ segments }) => sameWord(segments, form)) ?? unlisted(form),
    )
  }
  const part: Reconstructor = {
    reconstruct: async (sets, count) =>
      sets.map((set) => {
        const fused = fuse(predictionsOf(family, set), worth)
        return (fused.length > 0 ? fused : copies(set)).slice(0, count).map(candidateOf)
      }),
    score: async (queries) =>
      queries.map((set) => assess(set).map((entry) => candidateOf(entry).logProbability)),
    votes: async (queries) => queries.map((set) => assess(set).map(({ votes }) => votes)),
  }
  return { part, device: 'cpu', save: () => toBytes(family) }
}

/** By language. One that has no CRF predicts nothing. */
export function predictionsOf(
  { daughters, listLength }: Family,
  { reflexes }: Evidence,
): Map<number, Prediction> {
  const predictions = new Map<number, Prediction>()
  const attested = reflexes.filter(({ segments }) => segments.length > 0)
  for (const [language, variants] of Map.groupBy(attested, (reflex) => reflex.language)) {
    const forms = variants.map(({ segments }) => segments)
    const daughter = daughters.get(language)
    if (daughter) predictions.set(language, daughter.predict(forms, listLength))
  }
  return predictions
}

function candidateOf({ segments, score, votes }: Fused): Candidate {
  return { segments, logProbability: Math.log(Math.min(1, Math.max(score, leastScore))), votes }
}

/** Where no daughter has a vote, the reflexes themselves are the only guesses. */
function copies({ reflexes }: Evidence): Fused[] {
  const words = new Map(reflexes.map(({ segments }) => [keyOf(segments), segments]))
  words.delete(keyOf([]))
  return [...words.values()].map((segments) => ({ segments, votes: [], score: 0 }))
}
