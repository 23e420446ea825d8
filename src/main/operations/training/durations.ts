// How long the stages of a run take beside each other, so that the progress bar moves evenly and the time left is true.
import { countReflexes } from '../../../core/lexicon/cognates.ts'
import type { TrainingSettings } from '../../../core/training/settings.ts'
import type { WorkerPool } from '../../workers/pool.ts'
import { costsOf } from '../../workers/systems.ts'
import { crewToPropose } from '../../workers/trainer.ts'
import type { CorpusSet } from './corpus.ts'

export interface Workload {
  train: readonly CorpusSet[]
  /** The sets to propose for. Proposing sees only their reflexes. */
  asked: readonly CorpusSet[]
  /** How many of each set's candidates come with their predicted reflexes. */
  predictFor: number
}

/** A second thread makes a network train so much faster. What more would add has not been measured. */
const withThreads = 1.6

/** In seconds on the processor of docs/benchmarks.md. Only their ratios are used. */
export function durationsOf(
  { train, asked, predictFor }: Workload,
  settings: TrainingSettings,
  pool: WorkerPool,
  stage: 'training' | 'update' = 'training',
): { training: number; proposing: number } {
  const { counting, networks, proposing, predicting } = costsOf(settings, train)
  const { workers } = crewToPropose(pool, asked.length, countReflexes(train))
  const read = countReflexes(asked.map(({ evidence }) => evidence))
  const toPropose = ((proposing + predicting * predictFor) * read) / workers
  if (!networks) return { training: counting, proposing: toPropose }
  const sideBySide = Math.min(networks.count, pool.cores)
  const pace = sideBySide * (pool.cores >= 2 * sideBySide ? withThreads : 1)
  // Networks report their training as done before the counting model is fitted beside them.
  return { training: networks[stage] / pace, proposing: counting + toPropose }
}

/** The share of a run's time that has passed when it begins to propose. */
export function trainingShare(...run: Parameters<typeof durationsOf>): number {
  const { training, proposing } = durationsOf(...run)
  return training / (training + proposing || 1)
}
