import { ComparativeReconstructor, type Groundwork } from '../../../core/comparative/reconstructor.ts'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import type { Reconstructor } from '../types.ts'

/** The comparative method's own proposals, and the sets with the best of them wherever they lack a protoform. */
export function fitComparative(
  sets: readonly CognateSet[],
  groundwork: Groundwork,
): { reconstructor: Reconstructor; completed: CognateSet[] } {
  const comparative = new ComparativeReconstructor(sets, groundwork)
  return {
    reconstructor: {
      reconstruct: async (asked, count) =>
        asked.map(({ reflexes }) => comparative.read(reflexes).candidates(count)),
      score: async (queries) =>
        queries.map(({ reflexes, protoforms }) => {
          const reading = comparative.read(reflexes)
          return protoforms.map((protoform) => reading.score(protoform))
        }),
    },
    completed: sets.map(({ reflexes, protoform }) => ({
      reflexes,
      protoform: protoform ?? comparative.read(reflexes).candidates(1)[0]?.segments ?? null,
    })),
  }
}
