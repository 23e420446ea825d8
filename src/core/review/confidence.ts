import type { RankedCandidate, Word } from '../lexicon/cognates.ts'
import { sameWord } from '../lexicon/evidence.ts'
import { fitLogistic, type Logistic, logOddsOf, type Prior, sigmoid } from '../math/logistic.ts'
import { clamp, mean } from '../math/numbers.ts'

export type Ranking = readonly Pick<RankedCandidate, 'segments' | 'score' | 'reflexScore'>[]

/** A first candidate's confidence, and whether it was right. */
export interface Outcome {
  confidence: number
  right: boolean
}

/** How a model's scores turn into the chance that its first candidate is right, learned on held-out sets. */
export interface Calibration {
  fit: Logistic
  /** The fit that it started from. */
  general: Logistic
  /** From 0 to 1, how clear it is that the held-out sets are easier than the open ones. */
  selection: number
  /** The held-out sets. Each one's confidence comes from a fit that left it out. */
  outcomes: Outcome[]
}

export interface Confidence {
  probability: number
  /** The first candidate was right in `right` of the `of` held-out sets that were most like this one in confidence. */
  right: number
  of: number
  /** Whether it is well below that record, because the held-out sets are easier than the open ones. */
  lowered: boolean
  /** Whether it is well above that record, because few held-out sets were as clear as this one. */
  clearer: boolean
}

/** With fewer held-out sets than this, no confidence is given. */
export const fewestToCalibrate = 20
/** Confidence looks at this many candidates, and needs them all to be asked for. */
export const candidatesForConfidence = 10
const folds = 5

/**
 * How the evidence of a set bears on its first candidate in families at large, for the default system and for the
 * counting model. bench/confidence.ts fits both to published families, which docs/benchmarks.md credits.
 */
export const generalFits = {
  joint: { intercept: -1.57, weights: [1.09, -0.73] },
  counted: { intercept: -0.86, weights: [0.74, -1.01] },
} satisfies Record<string, Logistic>
const precision: Prior['precision'] = { level: 1, weights: 8 }

/** The sets that are left once the easy ones are done fall short of the general fit by this much, in log-odds. */
const handicap = 0.4

/** Null where the evidence is too little. `open` are the rankings of the sets that the confidence is for. */
export function calibrate(
  heldOut: readonly { ranking: Ranking; gold: Word }[],
  open: readonly Ranking[],
  general: Logistic = generalFits.counted,
): Calibration | null {
  const cases = heldOut.flatMap(({ ranking, gold }) =>
    ranking[0] ? [{ features: featuresOf(ranking), outcome: sameWord(ranking[0].segments, gold) }] : [],
  )
  if (cases.length < fewestToCalibrate) return null
  const fitTo = (some: typeof cases): Logistic => fitLogistic(some, { mean: general, precision })
  const fits = Array.from({ length: folds }, (_, fold) => fitTo(cases.filter((_, at) => at % folds !== fold)))
  const outcomes = cases.map(({ features, outcome }, at) => ({
    confidence: sigmoid(logOddsOf(fits[at % folds]!, features)),
    right: outcome,
  }))
  const selection = selectionOf(
    cases.map(({ features }) => logOddsOf(general, features)),
    open.flatMap((ranking) => (ranking.length > 0 ? logOddsOf(general, featuresOf(ranking)) : [])),
  )
  return { fit: fitTo(cases), general, selection, outcomes }
}

/**
 * The chance that the first of a set's candidates is right. A linguist who does the easy sets first leaves a record
 * that is too good for the rest. As far as that shows, the record cannot lift a set above its own evidence.
 */
export function chanceOf({ fit, general, selection }: Calibration, ranking: Ranking): number {
  if (ranking.length === 0) return 0
  const features = featuresOf(ranking)
  const byRecord = logOddsOf(fit, features)
  return sigmoid(byRecord - selection * Math.max(0, byRecord - logOddsOf(general, features) + handicap))
}

/** As `chanceOf`, with the record of the most similar held-out sets: a third of them, from 10 to 50. */
export function confidenceOf(calibration: Calibration, ranking: Ranking): Confidence {
  const probability = chanceOf(calibration, ranking)
  const byRecord = chanceOf({ ...calibration, selection: 0 }, ranking)
  const distance = ({ confidence }: Outcome): number => Math.abs(confidence - byRecord)
  const count = Math.min(50, Math.max(10, Math.round(calibration.outcomes.length / 3)))
  const alike = calibration.outcomes.toSorted((one, other) => distance(one) - distance(other)).slice(0, count)
  const right = alike.filter(({ right }) => right).length
  const clearer =
    probability - Math.max(right / alike.length, mean(alike.map(({ confidence }) => confidence))) > 0.05
  return { probability, right, of: alike.length, lowered: byRecord - probability > 0.05, clearer }
}

/** Rises from 0 to 1 as the mean log-odds of the held-out sets exceed those of the open sets beyond chance. */
function selectionOf(heldOut: readonly number[], open: readonly number[]): number {
  if (open.length === 0) return 0
  const level = mean(heldOut)
  const variance = mean(heldOut.map((each) => (each - level) ** 2))
  const error = Math.sqrt(variance * (1 / heldOut.length + 1 / open.length))
  return clamp((level - mean(open) - error / 2) / 0.3, 0, 1)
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

/** The misfit of a typical set. A system that gives no likelihood of the reflexes is taken to have it. */
const usualMisfit = 1.5

/** The first candidate's lead over all its rivals together, and how badly it accounts for the reflexes. */
export function featuresOf([first, ...rest]: Ranking): number[] {
  const { score = 0, reflexScore = 0 } = first ?? {}
  const rivals = rest
    .slice(0, candidatesForConfidence - 1)
    .reduce((total, rival) => total + Math.exp(rival.score - score), 0)
  // Both have long tails, which would otherwise decide the fit.
  return [
    Math.asinh(Math.min(30, -Math.log(rivals))),
    reflexScore < 0 ? Math.log1p(-reflexScore) - usualMisfit : 0,
  ]
}
