import { type CognateSet, countReflexes } from '../../../core/lexicon/cognates.ts'
import type { Effort } from '../../../core/training/settings.ts'
import { countingCosts } from '../correspondence/costs.ts'
import { comparesBesideNetworks } from '../correspondence/handover-limits.ts'
import type { Costs } from '../types.ts'
import { ensembleFor, updateShare } from './efforts.ts'

/** On one thread, a quick training takes so many seconds times the root of the number of reflexes, up to the most that lengthen it. */
const quickTraining = { wide: 0.7, narrow: 0.5, mostReflexes: 20_000 }

/** The seconds that each network takes for a reflex. */
const perReflex = { proposing: 5e-4, predicting: 2.5e-4 }

export function ensembleCosts(train: readonly CognateSet[], effort: Effort): Costs {
  const reflexes = countReflexes(train)
  const { counting, proposing, predicting } = countingCosts(train, comparesBesideNetworks(train))
  const { isWide, members, length, mostSteps } = ensembleFor(reflexes, effort)
  // Wide networks as a rule take all the steps that they may.
  const stretch = isWide ? mostSteps / ensembleFor(reflexes, 'quick').mostSteps : length
  const allQuick =
    members *
    quickTraining[isWide ? 'wide' : 'narrow'] *
    Math.sqrt(Math.min(reflexes, quickTraining.mostReflexes))
  return {
    counting,
    networks: { count: members, training: stretch * allQuick, update: updateShare(members) * allQuick },
    proposing: proposing + members * perReflex.proposing,
    predicting: predicting + members * perReflex.predicting,
  }
}
