import type { RankedCandidate } from '../../../core/lexicon/cognates.ts'
import { calibrate, type Calibration } from '../../../core/review/confidence.ts'
import { measure, type Scores } from '../../../core/training/metrics.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import { generalFitOf } from '../../workers/systems.ts'
import type { Proposals } from './run.ts'
import { type CorpusSet, goldFor } from './corpus.ts'

/** How the proposals for sets with a gold protoform did, and how many were right before reranking. */
export function score(
  proposals: Iterable<readonly [CorpusSet, readonly RankedCandidate[]]>,
): Scores & { beamAcc: number } {
  const features = loadFeatureTable()
  const scored = [...proposals].flatMap(([set, ranked]) =>
    set.gold ? [{ gold: goldFor(set, ranked)!, ranked }] : [],
  )
  const pairs = (keep: (candidate: RankedCandidate) => boolean): Parameters<typeof measure>[0] =>
    scored.map(({ gold, ranked }) => ({
      gold,
      candidates: ranked.filter(keep).map(({ segments }) => segments),
    }))
  return {
    ...measure(
      pairs(() => true),
      features,
    ),
    beamAcc: measure(
      pairs(({ beamRank }) => beamRank === 1),
      features,
    ).acc,
  }
}

/** Learns how far proposals can be trusted from those that were `tested`, and from how the `others` differ from them. */
export function calibrateOn(
  tested: Proposals,
  others: Proposals,
  settings: TrainingSettings,
): Calibration | null {
  return calibrate(
    [...tested].flatMap(([set, ranking]) => (set.gold ? [{ gold: goldFor(set, ranking)!, ranking }] : [])),
    [...others].flatMap(([set, ranking]) => (tested.has(set) ? [] : [ranking])),
    generalFitOf(settings),
  )
}
