import type { RankedCandidate, Word } from './cognates.ts'
import { sameWord } from './evidence.ts'
import { fitLogistic, type Logistic, probabilityOf } from './logistic.ts'

type Ranking = readonly Pick<RankedCandidate, 'segments' | 'score' | 'beamScore'>[]

/** A first candidate's confidence, and whether it was right. */
export interface Outcome {
  confidence: number
  right: boolean
}

/** How a model's scores turn into the chance that its first candidate is right, learned on held-out sets. */
export interface Calibration {
  fit: Logistic
  /** The held-out sets. Each one's confidence comes from a fit that left it out. */
  outcomes: Outcome[]
}

export interface Confidence {
  probability: number
  /** The first candidate was right in `right` of the `of` held-out sets that were most like this one in confidence. */
  right: number
  of: number
}

/** With fewer held-out sets than this, no confidence is given. */
export const fewestToCalibrate = 20
/** Confidence looks at this many candidates, and needs them all to be asked for. */
export const candidatesForConfidence = 10
const folds = 5

/** Null where the evidence is too little. */
export function calibrate(heldOut: readonly { ranking: Ranking; gold: Word }[]): Calibration | null {
  const cases = heldOut.flatMap(({ ranking, gold }) =>
    ranking[0] ? [{ features: featuresOf(ranking), outcome: sameWord(ranking[0].segments, gold) }] : [],
  )
  if (cases.length < fewestToCalibrate) return null
  const fits = Array.from({ length: folds }, (_, fold) =>
    fitLogistic(cases.filter((_, at) => at % folds !== fold)),
  )
  const outcomes = cases.map(({ features, outcome }, at) => ({
    confidence: probabilityOf(fits[at % folds] as Logistic, features),
    right: outcome,
  }))
  return { fit: fitLogistic(cases), outcomes }
}

/** The chance that the first of a set's candidates is right. */
export function chanceOf({ fit }: Calibration, ranking: Ranking): number {
  return ranking.length > 0 ? probabilityOf(fit, featuresOf(ranking)) : 0
}

/** As `chanceOf`, with the record of the most similar held-out sets: a third of them, from 10 to 50. */
export function confidenceOf(calibration: Calibration, ranking: Ranking): Confidence {
  const probability = chanceOf(calibration, ranking)
  const distance = ({ confidence }: Outcome): number => Math.abs(confidence - probability)
  const count = Math.min(50, Math.max(10, Math.round(calibration.outcomes.length / 3)))
  const alike = calibration.outcomes.toSorted((one, other) => distance(one) - distance(other)).slice(0, count)
  return { probability, right: alike.filter(({ right }) => right).length, of: alike.length }
}

export interface ReliabilityBin {
  count: number
  /** The mean confidence of its sets, and the share of them that was right. */
  confidence: number
  accuracy: number
}

/** The outcomes in bins of equal width, without the empty ones. */
export function reliability(outcomes: readonly Outcome[], bins = 10): ReliabilityBin[] {
  const grouped = Map.groupBy(outcomes, ({ confidence }) => Math.min(bins - 1, Math.floor(confidence * bins)))
  return [...grouped.values()]
    .map((bin) => ({
      count: bin.length,
      confidence: bin.reduce((total, { confidence }) => total + confidence, 0) / bin.length,
      accuracy: bin.filter(({ right }) => right).length / bin.length,
    }))
    .sort((one, other) => one.confidence - other.confidence)
}

/** The expected calibration error over ten bins of equal width (Naeini, Cooper & Hauskrecht 2015). */
export function calibrationError(outcomes: readonly Outcome[]): number {
  const gaps = reliability(outcomes).map(
    ({ count, confidence, accuracy }) => count * Math.abs(confidence - accuracy),
  )
  return gaps.reduce((total, gap) => total + gap, 0) / outcomes.length
}

/** The first candidate's lead over all its rivals together, its score, and its score before reranking. */
function featuresOf([first, ...rest]: Ranking): number[] {
  const { score = 0, beamScore = 0 } = first ?? {}
  const rivals = rest
    .slice(0, candidatesForConfidence - 1)
    .reduce((total, rival) => total + Math.exp(rival.score - score), 0)
  // The scores have long tails, which would otherwise decide the fit.
  return [Math.min(30, -Math.log(rivals)), score, beamScore].map(Math.asinh)
}
