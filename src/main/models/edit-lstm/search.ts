import type { Evidence } from '../../../core/lexicon/cognates.ts'
import { Random } from '../../../core/math/random.ts'
import type { Code } from './alphabet.ts'
import { candidatesAround, type Origins } from './candidates.ts'
import { type Joint, weigh } from './joint.ts'

const maxMoves = 8

/**
 * Climbs from the likeliest reflex: it weighs the candidates around the best word so far, until none is better.
 * Answers with every word that it weighed and its joint log-probability, best first. A set's answer does not depend
 * on the others in the batch.
 */
export async function search(
  joint: Joint,
  sets: readonly Evidence[],
  reach: { origins: Origins; most: number },
): Promise<[Code, number][][]> {
  const { alphabet } = joint
  const climbs = sets.map((set) => {
    const reflexes = [...new Set(set.reflexes.map(({ segments }) => alphabet.encode(segments)))].filter(
      Boolean,
    )
    return {
      reflexes,
      witnesses: alphabet.witnesses(set),
      random: new Random(1),
      protoforms: reflexes,
      found: new Map<Code, number>(),
      height: -Infinity,
    }
  })
  for (let move = 0; move <= maxMoves; move++) {
    const climbing = climbs.filter(({ protoforms }) => protoforms.length > 0)
    const weighed = await weigh(joint, climbing)
    climbing.forEach((climb, index) => {
      const { reflexes, protoforms, found, random } = climb
      const { scores } = weighed[index]!
      protoforms.forEach((word, at) => found.set(word, scores[at]!))
      const height = Math.max(...scores)
      climb.protoforms =
        height > climb.height
          ? candidatesAround(protoforms[scores.indexOf(height)]!, reflexes, { ...reach, random }).filter(
              (word) => !found.has(word),
            )
          : []
      climb.height = height
    })
  }
  return climbs.map(({ found }) => [...found].sort(([, first], [, second]) => second - first))
}
