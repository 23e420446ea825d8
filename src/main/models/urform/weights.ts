/** What the reflex score and the counting model's doubt count for, beside 1 for the beam score. */
export interface Weights {
  reflexes: number
  doubt: number
}

/** Each weight is `base + slope · ln n` for a set with n languages. bench/weights.ts fits them on held-out predictions. */
const fitted = { reflexes: { base: 0.41, slope: 0.5 }, doubt: { base: 4.38, slope: -0.91 } }

/** The fit has seen no set with more languages. */
const mostLanguages = 40

/** The logarithm of the number of a set's languages that have a vote. */
export function breadthOf(votes: number): number {
  return Math.log(Math.min(mostLanguages, Math.max(1, votes)))
}

/** The more languages a set has, the more their derivations say, and the less the counting model is to be trusted. */
export function weightsFor(votes: number): Weights {
  const breadth = breadthOf(votes)
  const at = ({ base, slope }: { base: number; slope: number }): number => base + slope * breadth
  return { reflexes: at(fitted.reflexes), doubt: at(fitted.doubt) }
}

/** The counting model is at times very sure and wrong, so its objection to a form grows ever more slowly. */
export function doubtOf(countedLogProbability: number): number {
  return Math.log1p(Math.max(0, -countedLogProbability))
}
