import type { ClosedAlphabet } from './alphabet.ts'
import { type Channel, logLikelihoods, type Query } from './channel.ts'
import type { Prior } from './prior.ts'

/** P(protoform, reflexes) = P(protoform) ∏ P(reflex | protoform), on a flat tree. */
export interface Joint {
  alphabet: ClosedAlphabet
  prior: Prior
  /** By daughter. */
  channels: readonly Channel[]
}

export interface Weighing {
  /** By protoform, the joint log-probability. */
  scores: number[]
  /** By witness, and then by protoform. */
  likelihoods: Float64Array[]
}

export async function weigh(
  { alphabet, prior, channels }: Joint,
  given: readonly Query[],
): Promise<Weighing[]> {
  const queries = given.map(({ witnesses, protoforms }) => ({
    witnesses,
    protoforms: protoforms.map((word) => alphabet.familiar(word)),
  }))
  const answers = await logLikelihoods(channels, queries)
  return queries.map(({ witnesses, protoforms }, query) => {
    const likelihoods = answers[query]!
    const scores = protoforms.map((word, index) =>
      witnesses.reduce(
        (total, witness, at) => total + (witness?.weight ?? 0) * likelihoods[at]![index]!,
        prior(word),
      ),
    )
    return { scores, likelihoods }
  })
}

/** The logarithm of the sum of the probabilities. */
export function logSum(scores: readonly number[]): number {
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity)
  return best + Math.log(scores.reduce((total, score) => total + Math.exp(score - best), 0))
}
