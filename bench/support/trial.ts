import { join } from 'node:path'
import type { RankedCandidate } from '../../src/core/lexicon/cognates.ts'
import { sameWord } from '../../src/core/lexicon/evidence.ts'
import type { TrainingSettings } from '../../src/core/training/settings.ts'
import { scratchProject } from '../../src/main/operations/import/input.ts'
import {
  type Corpus,
  corpusOf,
  type CorpusSet,
  examplesOf,
} from '../../src/main/operations/training/corpus.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { forkWorker } from '../../src/main/workers/spawn.ts'
import type { Trainer } from '../../src/main/workers/trainer.ts'

/** Worker processes, as the app has them. */
export const pool = new WorkerPool(forkWorker(join(import.meta.dirname, '../../src/main/workers/main.ts')))

export async function readCorpus(table: string, proto: string | undefined): Promise<Corpus> {
  const { project } = await scratchProject(table, { proto })
  return corpusOf(project, project.node)
}

export async function learn(
  workers: Trainer,
  sets: readonly CorpusSet[],
  settings: TrainingSettings,
  { from, asked }: { from?: Uint8Array; asked?: number } = {},
): Promise<Uint8Array> {
  const order = { data: { train: examplesOf(sets), dev: [] }, settings, from }
  return (await workers.train(order, undefined, asked)).weights
}

export function proposeFor(workers: Trainer, asked: readonly CorpusSet[]): Promise<RankedCandidate[][]> {
  return workers.propose({ sets: asked.map(({ evidence }) => evidence), top: 10, predictFor: 0 })
}

export function countRight(
  asked: readonly CorpusSet[],
  ranked: readonly (readonly RankedCandidate[])[],
): number {
  return asked.filter(({ gold }, set) => sameWord(ranked[set]?.[0]?.segments ?? [], gold ?? [])).length
}

export function percent(part: number, whole: number): string {
  return ((100 * part) / whole).toFixed(1)
}
