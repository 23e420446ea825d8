import type { Evidence, RankedCandidate } from '../../core/lexicon/cognates.ts'
import { overlongReflex } from '../../core/training/word-length.ts'
import type { Model } from './types.ts'

/** Sets go through the model this many at a time, so that memory does not grow with the lexicon. */
export const chunkSize = 128

/** The reranker sees at least this many candidates, so that asking for fewer does not change the best one. */
const minCandidates = 10

/**
 * The `top` best protoforms for each set, reranked. The first `predictFor` of them come with the reflexes that
 * they predict. A set without reflexes gets none, nor does one with a reflex that is too long to read.
 */
export async function propose(
  model: Model,
  sets: readonly Evidence[],
  options: { top: number; predictFor: number },
  progress: (fraction: number) => void,
): Promise<RankedCandidate[][]> {
  const proposals: RankedCandidate[][] = []
  while (proposals.length < sets.length) {
    // Copying the reflexes alone keeps any protoform that a set carries out of the model's reach.
    const chunk = sets
      .slice(proposals.length, proposals.length + chunkSize)
      .map(({ reflexes }) => ({ reflexes }))
    const attested = chunk.filter((set) => set.reflexes.length > 0 && !overlongReflex(set))
    const candidates = await model.reconstructor.reconstruct(attested, Math.max(options.top, minCandidates))
    const ranked = (await model.reranker.rerank(attested, candidates)).map((list) =>
      list.slice(0, options.top),
    )
    await fillPredictions(
      model,
      ranked
        .flatMap((list) => list.slice(0, options.predictFor))
        .filter(({ reflexes }) => !reflexes[0]?.predicted),
    )
    proposals.push(...chunk.map((set) => ranked[attested.indexOf(set)] ?? []))
    progress(proposals.length / sets.length)
  }
  return proposals
}

async function fillPredictions(model: Model, candidates: readonly RankedCandidate[]): Promise<void> {
  const predictions = await model.predictor.predict(
    candidates.map(({ segments, reflexes }) => ({
      protoform: segments,
      languages: reflexes.map(({ language }) => language),
    })),
  )
  candidates.forEach(({ reflexes }, candidate) => {
    reflexes.forEach((check, reflex) => (check.predicted = predictions[candidate]?.[reflex] ?? null))
  })
}
