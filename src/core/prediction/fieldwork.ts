// Which missing words are most worth asking for.
import type { Guess } from './predictor.ts'

/** What a word would settle, besides being one more witness. */
export const stakes = ['secondWitness', 'secondBranch', 'protoform'] as const
export type Stake = (typeof stakes)[number]

export interface GappedSet {
  /** The attested languages that have a reflex. */
  attested: readonly number[]
  /** Whether it lacks one accepted protoform without brackets. */
  isUndecided: boolean
}

/** About as many sets as are asked how languages go together. */
const mostCompared = 400

/** By language, the chance that it has a reflex of a set: its share among the sets that are attested most alike. */
export function survivalIn(sets: readonly GappedSet[]): (set: GappedSet, language: number) => number {
  const stride = Math.ceil(sets.length / mostCompared)
  const sample = sets.filter((_, place) => place % stride === 0)
  let last: { set: GappedSet; shared: number[] } | undefined
  return (set, language) => {
    if (last?.set !== set) {
      const own = new Set(set.attested)
      last = { set, shared: sample.map(({ attested }) => attested.filter((each) => own.has(each)).length) }
    }
    let [having, all] = [0.1, 0.5]
    last.shared.forEach((shared, at) => {
      const { attested } = sample[at]!
      if (shared === 0 || sample[at] === set) return
      const has = Number(attested.includes(language))
      const likeness = (shared / (set.attested.length + attested.length - has - shared)) ** 4
      having += has * likeness
      all += likeness
    })
    return having / all
  }
}

/** `branchOf` names the primary branch that a language is in. */
export function stakesOf(
  { attested, isUndecided }: GappedSet,
  language: number,
  branchOf: (language: number) => number,
): Stake[] {
  const branches = new Set(attested.map(branchOf))
  const holds: Record<Stake, boolean> = {
    secondWitness: attested.length === 1,
    secondBranch: attested.length > 1 && branches.size === 1 && !branches.has(branchOf(language)),
    protoform: isUndecided,
  }
  return stakes.filter((stake) => holds[stake])
}

/** Before any prediction: a word counts for more where there are few, and double for each thing at stake. */
export function promiseOf({ attested }: GappedSet, atStake: readonly Stake[], survival: number): number {
  return (survival * 2 ** atStake.length) / Math.sqrt(1 + attested.length)
}

/** A word that the others foretell can only confirm them. One in doubt counts up to twice as much. */
export function worthOf(promise: number, { distance }: Guess): number {
  return promise * (1 + Math.min(1, distance))
}
