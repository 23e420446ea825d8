import { dot, sum } from '../../src/core/math/numbers.ts'
import { minimise } from '../../src/main/models/crf/lbfgs.ts'

/** The features of each candidate of a set, and the place of the right one, or -1. */
export interface Ranking {
  features: number[][]
  right: number
}

/** The weights that make the right candidates likeliest. Each family has the same say. */
export function fitRanking(families: readonly Ranking[][]): number[] {
  const weights = new Float64Array(families[0]![0]!.features[0]!.length)
  const steps = minimise((point, gradient) => {
    const now = [...point]
    let loss = 0
    gradient.fill(0)
    for (const family of families) {
      const answerable = family.filter(({ right }) => right >= 0)
      for (const { features, right } of answerable) {
        const scores = features.map((each) => dot(now, each))
        const best = Math.max(...scores)
        const odds = scores.map((score) => Math.exp(score - best))
        const total = sum(odds)
        loss += (best + Math.log(total) - scores[right]!) / answerable.length
        features.forEach((each, place) => {
          const error = (odds[place]! / total - Number(place === right)) / answerable.length
          each.forEach((feature, at) => (gradient[at]! += error * feature))
        })
      }
    }
    return loss
  }, weights)
  steps.toArray()
  return [...weights]
}
