import { editDistance } from '../../../core/alignment/pairwise.ts'
import type { Subgroups } from '../../../core/family/node.ts'
import type { TrainingData } from '../../../core/training/settings.ts'
import { readableSets } from '../../../core/training/word-length.ts'
import { labelled } from '../common/labelled.ts'
import { NoisyChannel, type ScoredProtoform } from './noisy-channel.ts'

/** With fewer protoforms than this, a test would be decided by chance. */
const fewestSets = 20
/** These bound the work: the sets in both halves together, and the candidates that are weighed anew. */
const [mostSets, candidates] = [400, 10]

/**
 * The subgroups, if weighing by them brings the counting model nearer to protoforms that it has not seen, and else none.
 * They help where many close relatives outvote a few others, and harm where the relatives each keep something else.
 * Each half of the training sets, which must be in canonical order, is tested by a model of the other.
 */
export function helpfulSubgroups({ train, subgroups = [] }: TrainingData): Subgroups {
  const sets = subgroups.length > 0 ? labelled(readableSets(train)).slice(0, mostSets) : []
  if (sets.length < fewestSets) return []
  let gain = 0
  for (const half of [0, 1]) {
    const channel = new NoisyChannel(sets.filter((_, place) => place % 2 !== half))
    for (const { reflexes, protoform } of sets.filter((_, place) => place % 2 === half)) {
      const flat = channel.scorerFor(reflexes).search(candidates)
      const { evaluate } = channel.scorerFor(reflexes, subgroups)
      const weighed = flat
        .map(({ segments }) => evaluate(segments))
        .sort((one, other) => other.score - one.score)
      const errorsOf = ([best]: ScoredProtoform[]): number => editDistance(best?.segments ?? [], protoform!)
      gain += errorsOf(flat) - errorsOf(weighed)
    }
  }
  return gain > 0 ? subgroups : []
}
