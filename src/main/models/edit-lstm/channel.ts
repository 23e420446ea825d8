import { chunksWithin } from '../common/chunks.ts'
import type { Code, WeightedReflex } from './alphabet.ts'
import { Lattice } from './lattice.ts'

/** How one daughter edits protoforms. Words are read in batches, so that they can share work. */
export interface Channel {
  read(protoforms: readonly Code[]): Promise<(reflexes: readonly Code[]) => Promise<Edits>>
}

/** The edits between any of the protoforms and any of the reflexes that were read, each named by its index. */
export interface Edits {
  fill(lattice: Lattice, protoform: number, reflex: number): void
}

/** A protoform and its reflex in one daughter, with the probability that each edit was made. */
export interface Derivation {
  protoform: Code
  reflex: Code
  weight: number
  posteriors: Float32Array
}

export interface Query {
  witnesses: readonly (WeightedReflex | null)[]
  protoforms: readonly Code[]
}

const lattice = new Lattice()

/** About this many protoforms are read at once: enough to fill a matrix product, and few enough for the cache. */
const batchSize = 1000

/** For each query and each of its witnesses, the log-likelihood under each protoform. It is 0 for a null witness. */
export async function logLikelihoods(
  channels: readonly Channel[],
  queries: readonly Query[],
): Promise<Float64Array[][]> {
  const answers = queries.map(({ witnesses, protoforms }) =>
    witnesses.map(() => new Float64Array(protoforms.length)),
  )
  const pairs = queries.flatMap(({ witnesses, protoforms }, query) =>
    witnesses.flatMap((witness, index) =>
      witness ? [{ ...witness, protoforms, answer: answers[query]![index]! }] : [],
    ),
  )
  for (const [daughter, own] of Map.groupBy(pairs, (pair) => pair.daughter)) {
    for (const batch of chunksWithin(own, batchSize, ({ protoforms }) => protoforms.length)) {
      const against = await channels[daughter]!.read(batch.flatMap(({ protoforms }) => protoforms))
      const edits = await against(batch.map(({ word }) => word))
      let protoform = 0
      batch.forEach(({ answer }, reflex) => {
        for (let index = 0; index < answer.length; index++) {
          edits.fill(lattice, protoform++, reflex)
          answer[index] = lattice.logLikelihood()
        }
      })
    }
  }
  return answers
}

/** For each daughter, how its channel would have derived its reflexes from the sets' samples. */
export async function derivations(
  channels: readonly Channel[],
  sets: readonly { sample: Code; witnesses: readonly WeightedReflex[] }[],
): Promise<Derivation[][]> {
  const pairs = sets.flatMap(({ sample, witnesses }) => witnesses.map((witness) => ({ ...witness, sample })))
  const derived = channels.map((): Derivation[] => [])
  for (const [daughter, own] of Map.groupBy(pairs, (pair) => pair.daughter)) {
    for (const batch of chunksWithin(own, batchSize, () => 1)) {
      const against = await channels[daughter]!.read(batch.map(({ sample }) => sample))
      const edits = await against(batch.map(({ word }) => word))
      batch.forEach(({ sample, word, weight }, index) => {
        edits.fill(lattice, index, index)
        derived[daughter]!.push({ protoform: sample, reflex: word, weight, posteriors: lattice.posteriors() })
      })
    }
  }
  return derived
}
