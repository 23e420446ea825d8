import { type CognateSet, countReflexes } from '../../../core/lexicon/cognates.ts'
import type { Costs } from '../types.ts'

/** Seconds for each reflex. */
const perReflex = { counting: 1.1e-4, proposing: 6e-4, predicting: 1.5e-5 }

/** Where the comparative method has a say, it takes about as long again. */
export function countingCosts(train: readonly CognateSet[], isCompared: boolean): Costs {
  const methods = isCompared ? 2 : 1
  return {
    counting: methods * perReflex.counting * countReflexes(train),
    networks: null,
    proposing: methods * perReflex.proposing,
    predicting: perReflex.predicting,
  }
}
