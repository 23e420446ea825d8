import { join } from 'node:path'
import type { RankedCandidate } from '../../src/core/lexicon/cognates.ts'
import { sameWord } from '../../src/core/lexicon/evidence.ts'
import type { TrainingSettings } from '../../src/core/training/settings.ts'
import { type Caller, withRunner } from '../../src/main/jobs/trainer.ts'
import { forkWorker } from '../../src/main/jobs/fork.ts'
import { lessons, type StudySet } from '../../src/main/operations/training/study.ts'

/** Runs `work` with worker processes, as the app does. */
export function withWorkers<Result>(work: (workers: Caller) => Promise<Result>): Promise<Result> {
  return withRunner(forkWorker(join(import.meta.dirname, '../../src/main/jobs/worker.ts')), undefined, work)
}

export async function learn(
  workers: Caller,
  sets: readonly StudySet[],
  settings: TrainingSettings,
  from?: Uint8Array,
): Promise<Uint8Array> {
  return (await workers.call('train', { data: { train: lessons(sets), dev: [] }, settings, from })).weights
}

export function proposeFor(workers: Caller, asked: readonly StudySet[]): Promise<RankedCandidate[][]> {
  return workers.call('propose', { sets: asked.map(({ evidence }) => evidence), top: 10, predictFor: 0 })
}

export function countRight(
  asked: readonly StudySet[],
  ranked: readonly (readonly RankedCandidate[])[],
): number {
  return asked.filter(({ gold }, set) => sameWord(ranked[set]?.[0]?.segments ?? [], gold ?? [])).length
}

export function percent(part: number, whole: number): string {
  return ((100 * part) / whole).toFixed(1)
}
