import type { Report } from '../../../shared/training/reports.ts'
import manifest from '../../../../package.json' with { type: 'json' }
import { UserError } from '../../../core/errors.ts'
import type { CurvePoint } from '../../../core/training/settings.ts'
import type { RunRecord } from '../../../shared/lab/contract.ts'
import {
  checkpointsOf,
  dropCheckpoints,
  type Ending,
  listRuns,
  saveRecord,
  type StoredRun,
} from '../../project/lab/runs.ts'
import type { Project } from '../../project/project.ts'
import { storedNode } from '../../project/queries/summary.ts'
import { currentNamed } from '../../project/queries/transcriptions.ts'
import type { Sql } from '../../project/sql.ts'
import { predictsReflexes } from '../../workers/systems.ts'
import { Trainer } from '../../workers/trainer.ts'
import { trainingShare } from '../training/durations.ts'
import { trainingData } from '../training/run.ts'
import type { JobContext } from '../workspace/job.ts'
import { CheckpointKeeper } from './checkpoints.ts'
import { scoreSets } from './scoring.ts'
import { trialJudge } from './search.ts'
import { divide, rolesOf } from './splits.ts'

/** Trains, from the run's checkpoints if they still hold, and scores. However it ends, its record is stored. */
export async function performRun(project: Project, run: StoredRun, job: JobContext): Promise<Ending> {
  const began = performance.now()
  job.progress('preparing', 0)
  const { id, name } = run.transcription
  if ((await project.read(currentNamed)).id !== id)
    throw new UserError(`It was queued in another transcription. Switch to ${name}, and run it again.`)
  const data = await divide(project, await project.read(storedNode, run.node), run.split, run.preparation)
  const { train, tune, scored } = rolesOf(data, run)
  const taught = trainingData(data, train, tune)
  const { record, checkpoints } = await project.store((sql) =>
    begin(sql, run, job, {
      dataHash: data.hash,
      version: manifest.version,
      started: new Date().toISOString(),
      seconds: 0,
      sets: { train: taught.train.length, tune: taught.dev.length, scored: scored.length },
      notes: [],
    }),
  )
  const keeper = new CheckpointKeeper(project, run.id, () => ({
    ...record,
    seconds: record.seconds + Math.round(performance.now() - began) / 1000,
  }))
  const isHopeless = await project.read((sql) => trialJudge(sql, run))
  const training = trainingShare({ train, asked: scored, predictFor: 1 }, run.settings, job.pool)
  const curve: CurvePoint[] = []
  const giveUp = new AbortController()
  const follow = (stage: string, start: number, end: number) => (report: Report) => {
    if (report.kind === 'progress') job.progress(stage, start + (end - start) * report.fraction)
    else if (report.kind === 'checkpoint') keeper.keep(report.name, report.state)
    else if (report.kind === 'note') note(record, job, report.message)
    else if (report.kind === 'curve') {
      curve.push(report.point)
      const { devAccuracy } = report.point
      if (devAccuracy !== undefined) record.peak = Math.max(record.peak ?? 0, devAccuracy)
      if (isHopeless(curve, record.peak)) giveUp.abort()
    }
  }
  try {
    return await Trainer.with(
      { pool: job.pool, signal: AbortSignal.any([giveUp.signal, job.signal ?? []].flat()) },
      async (trainer) => {
        const { device } = await trainer.train(
          { data: taught, settings: run.settings, checkpoints },
          follow('training', 0, training),
        )
        const { result, scores } = await scoreSets(
          trainer,
          scored,
          { languages: data.languages, withReflexes: predictsReflexes(run.settings) },
          follow('scoring', training, 1),
        )
        Object.assign(record, { device, scores })
        return { status: 'done', result }
      },
    )
  } catch (error) {
    if (!giveUp.signal.aborted) throw error
    return { status: 'stopped', reason: 'It had stopped learning, and was behind the earlier trials.' }
  } finally {
    await keeper.write()
  }
}

/** Stores the record that the run goes on with. Checkpoints from other data or another version are dropped. */
function begin(
  sql: Sql,
  { id, record: earlier, repeats }: StoredRun,
  job: JobContext,
  fresh: RunRecord,
): { record: RunRecord; checkpoints: Map<string, Uint8Array> } {
  const change = earlier && changeBetween(earlier, fresh)
  if (change) dropCheckpoints(sql, id)
  const checkpoints = checkpointsOf(sql, id)
  const record = earlier && checkpoints.size > 0 ? earlier : fresh
  if (change) note(record, job, `It started again, because ${change} changed after it was interrupted.`)
  else if (checkpoints.size > 0) note(record, job, 'It resumed from a checkpoint.')
  else if (earlier) note(record, job, 'It started again, because it was interrupted before any checkpoint.')
  const original = listRuns(sql).find((other) => other.id === repeats)?.record
  const drift = original && changeBetween(original, fresh)
  if (drift) note(record, job, `It may differ from run ${repeats}, because ${drift} has changed since.`)
  saveRecord(sql, id, record)
  return { record, checkpoints }
}

function changeBetween(before: RunRecord, now: RunRecord): string | null {
  if (before.dataHash !== now.dataHash) return 'the data'
  return before.version === now.version ? null : 'the version of Urform'
}

function note(record: RunRecord, job: JobContext, message: string): void {
  if (!record.notes.includes(message)) record.notes.push(message)
  job.note(message)
}
