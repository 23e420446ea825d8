import { UserError, userMessage } from '../../../core/errors.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { NewRuns, RunOrder } from '../../../shared/lab/contract.ts'
import {
  addRun,
  deleteRuns,
  type Ending,
  endRun,
  listRuns,
  type StoredRun,
  waitingRuns,
} from '../../project/lab/runs.ts'
import { endSearch, listSearches } from '../../project/lab/searches.ts'
import type { Project } from '../../project/project.ts'
import { currentNamed } from '../../project/queries/transcriptions.ts'
import type { Sql } from '../../project/sql.ts'
import { checkSettings } from '../../workers/systems.ts'
import type { JobContext } from '../workspace/job.ts'
import { identityOf } from './labels.ts'
import { performRun } from './perform.ts'
import { advanceSearch } from './search.ts'
import { divide, rolesOf, splitFor } from './splits.ts'

/** Queues a run for each seed and fold, but for those that are waiting or were done on today's data. */
export async function queueRuns(
  project: Project,
  node: ProtoNode,
  { settings, seeds, on, split, preparation }: NewRuns,
): Promise<number[]> {
  checkSettings(settings)
  const { id, name, folds } = await splitFor(project, node, on, split)
  const data = await divide(project, node, { id, name }, preparation)
  const transcription = await project.read(currentNamed)
  const parts = folds > 0 ? Array.from({ length: folds }, (_, index) => index + 1) : [null]
  // A part with nothing to score is refused now, not when its turn comes.
  for (const fold of parts) rolesOf(data, { on, fold })
  const orders = Array.from({ length: seeds }, (_, index) => settings.seed + index).flatMap((seed) =>
    parts.map((fold): RunOrder => ({
      node: data.target,
      settings: { ...settings, seed },
      split: { id, name },
      transcription,
      preparation,
      on,
      fold,
    })),
  )
  return project.store((sql) => {
    const present = listRuns(sql)
      .filter(({ search }) => search === null)
      .filter(
        ({ status, record }) => status === 'waiting' || (status === 'done' && record?.dataHash === data.hash),
      )
      .map(identityOf)
    return orders.filter((order) => !present.includes(identityOf(order))).map((order) => addRun(sql, order))
  })
}

/** Queues a run again with its settings, seed and split, and answers with the new run's id. */
export function repeatRun(project: Project, id: number): Promise<number> {
  return project.store((sql) => {
    const { node, settings, split, transcription, preparation, on, fold } = runWithId(sql, id)
    return addRun(sql, { node, settings, split, transcription, preparation, on, fold, repeats: id })
  })
}

/** Removes runs in any state. Removing the trial that a search waits for ends the search. */
export function removeRuns(project: Project, ids: readonly number[]): Promise<void> {
  return project.store((sql) => {
    for (const { search, status } of ids.map((id) => runWithId(sql, id)))
      if (search !== null && status === 'waiting') endSearch(sql, search)
    deleteRuns(sql, ids)
  })
}

export function runWithId(sql: Sql, wanted: number): StoredRun {
  const run = listRuns(sql).find(({ id }) => id === wanted)
  if (!run) throw new UserError(`There is no run ${wanted}.`)
  return run
}

export interface QueueOutcome {
  /** The runs that ended, and those of them that failed. */
  ended: number[]
  failed: number[]
  paused: boolean
}

/**
 * Works through the queue, or `only` one node's part of it, one run at a time and each at its own node. A run that fails
 * keeps its reason, and the next begins. The job's signal pauses the queue: the run under way stays first, with its checkpoints.
 */
export async function runQueue(project: Project, job: JobContext, only?: ProtoNode): Promise<QueueOutcome> {
  const outcome: QueueOutcome = { ended: [], failed: [], paused: false }
  for (;;) {
    const [run] = await project.read(waitingRuns, only)
    if (!run) return outcome
    const [done, left] = [outcome.ended.length, await project.read(runsLeft, only)]
    const progress = (stage: string, fraction: number): void =>
      job.progress(`Run ${run.id}: ${stage}`, (done + fraction) / (done + left))
    const ending = await performRun(project, run, { ...job, progress }).catch((error: unknown): Ending => ({
      status: 'failed',
      reason: userMessage(error),
    }))
    if (ending.status === 'failed' && job.signal?.aborted) return { ...outcome, paused: true }
    await project.store((sql) => {
      endRun(sql, run.id, ending)
      if (run.search !== null) advanceSearch(sql, run.search)
    })
    outcome.ended.push(run.id)
    if (ending.status === 'failed') outcome.failed.push(run.id)
  }
}

/** Those that wait, and the trials that searches may still add. */
function runsLeft(sql: Sql, only?: ProtoNode): number {
  const runs = listRuns(sql)
  return listSearches(sql)
    .filter(({ ended, node }) => ended === null && (!only || node === only.proto))
    .map(({ id, budget }) => budget - runs.filter(({ search }) => search === id).length)
    .reduce((sum, count) => sum + count, waitingRuns(sql, only).length)
}

export function describeOutcome({ ended, failed, paused }: QueueOutcome): string {
  if (paused) return 'The lab is paused. Its queue is kept.'
  const runs = `${ended.length} ${ended.length === 1 ? 'run' : 'runs'}`
  if (failed.length > 0) return `The lab has finished: ${failed.length} of ${runs} failed.`
  return ended.length > 0 ? `The lab has finished ${runs}.` : 'No run is waiting.'
}
