import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { Reconstructor, ReflexPredictor } from '../types.ts'
import { exactMatchReranker } from './exact-match-reranker.ts'

/** The width k of the beam, and the weight λ of the reflexes. */
export interface Reranking {
  beamWidth: number
  lambda: number
}

const widths = [2, 4, 6, 8, 10]
const lambdas = Array.from({ length: 14 }, (_, step) => (3 * (step + 1)) / 10)

/** What the paper found for WikiHan. It serves where too few dev sets have a protoform to choose by. */
const untuned: Reranking = { beamWidth: 7, lambda: 1.26 }
const fewestDevSets = 20

/** The paper's grid search for dev accuracy, over whatever is not `fixed`. Ties go to the smaller k, then λ. */
export async function searchReranking(
  reconstructor: Pick<Reconstructor, 'reconstruct'>,
  predictor: Pick<ReflexPredictor, 'predict'>,
  dev: readonly CognateSet[],
  fixed: Partial<Reranking>,
  progress: (fraction: number) => void,
): Promise<Reranking> {
  const sets = dev.filter(({ protoform, reflexes }) => protoform && reflexes.length > 0)
  if (sets.length < fewestDevSets) {
    return { beamWidth: fixed.beamWidth ?? untuned.beamWidth, lambda: fixed.lambda ?? untuned.lambda }
  }
  const evidence = sets.map(({ reflexes }) => ({ reflexes }))
  const tried = fixed.beamWidth === undefined ? widths : [fixed.beamWidth]
  let best = { ...untuned, right: -1 }
  for (const [index, beamWidth] of tried.entries()) {
    // With no weight on the reflexes, the candidates stay in the beam's order and only gain their r.
    const beams = await exactMatchReranker(predictor, 0).rerank(
      evidence,
      await reconstructor.reconstruct(evidence, beamWidth),
    )
    for (const lambda of fixed.lambda === undefined ? lambdas : [fixed.lambda]) {
      const right = sets.filter(({ protoform }, set) => {
        const scores = beams[set]?.map(({ beamScore, reflexScore }) => beamScore + lambda * reflexScore) ?? []
        return sameWord(beams[set]?.[scores.indexOf(Math.max(...scores))]?.segments ?? [], protoform ?? [])
      }).length
      if (right > best.right) best = { beamWidth, lambda, right }
    }
    progress((index + 1) / tried.length)
  }
  return { beamWidth: best.beamWidth, lambda: best.lambda }
}
