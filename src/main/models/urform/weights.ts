import type { Reflex } from '../../../core/cognates.ts'

/** What the reflex score and the counting model's doubt count for, beside 1 for the beam score. */
export interface Weights {
  reflexes: number
  doubt: number
}

/** Each weight is `base + slope · ln n` for a set with n languages. bench/weights.ts fits them on held-out predictions. */
const fitted = { reflexes: { base: 0.41, slope: 0.5 }, doubt: { base: 4.38, slope: -0.91 } }

/** The fit has seen no set with more languages. */
const mostLanguages = 40

/** The logarithm of the number of a set's languages that the model `knows`. */
export function breadthOf(
  reflexes: readonly Pick<Reflex, 'language'>[],
  knows: (language: number) => boolean,
): number {
  const { size } = new Set(reflexes.map(({ language }) => language).filter(knows))
  return Math.log(Math.min(mostLanguages, Math.max(1, size)))
}

/** The more languages a set has, the more their derivations say, and the less the counting model is to be trusted. */
export function weightsFor(...set: Parameters<typeof breadthOf>): Weights {
  const breadth = breadthOf(...set)
  const at = ({ base, slope }: { base: number; slope: number }): number => base + slope * breadth
  return { reflexes: at(fitted.reflexes), doubt: at(fitted.doubt) }
}

/** The counting model is at times very sure and wrong, so its objection to a form grows ever more slowly. */
export function doubtOf(countedLogProbability: number): number {
  return Math.log1p(Math.max(0, -countedLogProbability))
}
