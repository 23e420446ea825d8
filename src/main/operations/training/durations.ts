// How long the stages of a run take beside each other, so that the progress bar moves evenly and the time left is true.
import { sum } from '../../../core/math/numbers.ts'
import type { Effort, TrainingSettings } from '../../../core/training/settings.ts'
import type { WorkerPool } from '../../workers/pool.ts'
import { onlyCounts } from '../../workers/systems.ts'
import { crewToPropose } from '../../workers/trainer.ts'
import type { CorpusSet } from './corpus.ts'

export interface Workload {
  train: readonly CorpusSet[]
  /** The sets to propose for. Proposing sees only their reflexes. */
  asked: readonly CorpusSet[]
  /** How many of each set's candidates come with their predicted reflexes. */
  predictFor: number
}

/** How many networks each effort has as a rule, and their work in all beside that of a quick training. */
const ensembles: Readonly<Record<Effort, Record<'networks' | 'training' | 'update', number>>> = {
  quick: { networks: 1, training: 1, update: 0.45 },
  standard: { networks: 3, training: 5.5, update: 0.9 },
  thorough: { networks: 9, training: 16, update: 0.9 },
}

/** A quick training takes so many seconds times the root of the number of reflexes, up to the most that lengthen it. */
const quickTraining = { seconds: 0.7, mostReflexes: 20_000 }

/** Seconds for each reflex: to count it, to propose by counts, and to propose with each network. */
const perReflex = { toCount: 1.1e-4, byCounts: 7e-4, byNetwork: 7e-4 }

/** With fewer protoforms than this, the comparative method has a say, which takes about as long again. */
const fewProtoforms = 100

/** What each candidate whose reflexes the networks predict adds to the time of proposing. */
const predictionShare = 0.2

/** In seconds on the processor of docs/benchmarks.md. Only their ratios are used. */
export function durationsOf(
  { train, asked, predictFor }: Workload,
  settings: TrainingSettings,
  pool: WorkerPool,
  stage: 'training' | 'update',
): { training: number; proposing: number } {
  const taught = sum(train.map(({ reflexes }) => reflexes.length))
  const read = sum(asked.map(({ evidence }) => evidence.reflexes.length))
  const methods = train.filter(({ protoform }) => protoform).length < fewProtoforms ? 2 : 1
  const readByEach = (methods * read) / crewToPropose(pool, asked.length, taught).workers
  const counting = methods * perReflex.toCount * taught
  // More workers make the counting model propose faster, but not learn faster.
  if (onlyCounts(settings, train)) return { training: counting, proposing: perReflex.byCounts * readByEach }
  const { networks, [stage]: work } = ensembles[settings.effort]
  const quick = quickTraining.seconds * Math.sqrt(Math.min(taught, quickTraining.mostReflexes))
  const eachReflex =
    (perReflex.byCounts + networks * perReflex.byNetwork) * (1 + predictionShare * predictFor)
  return {
    training: (quick * work) / Math.min(networks, pool.cores) + counting,
    proposing: eachReflex * readByEach,
  }
}
