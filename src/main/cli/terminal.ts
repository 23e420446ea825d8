import { join } from 'node:path'
import type { Notice } from '../../core/lexicon/dataset.ts'
import type { JobContext } from '../operations/workspace/job.ts'
import { timeLeftEstimator } from '../operations/workspace/time-left.ts'
import { WorkerPool } from '../workers/pool.ts'
import { forkWorker } from '../workers/spawn.ts'

const shownNotices = 10

export function describeNotice({ row, message }: Notice): string {
  return row === undefined ? message : `Row ${row}: ${message}`
}

export function printNotices(notices: readonly Notice[]): void {
  for (const notice of notices.slice(0, shownNotices)) console.error(describeNotice(notice))
  if (notices.length > shownNotices) {
    console.error(
      `There are ${notices.length - shownNotices} more remarks. "urform import --json" lists them all.`,
    )
  }
}

/** A row of a table that is for programs, and so is never quoted or escaped. */
export function tabbedLine(row: readonly string[]): string {
  return `${row.map((cell) => cell.replace(/[\t\r\n]+/g, ' ')).join('\t')}\n`
}

export function terminalPool(stderr?: 'inherit' | 'ignore'): WorkerPool {
  return new WorkerPool(forkWorker(join(import.meta.dirname, 'worker.js'), stderr))
}

/** Runs jobs in forked processes, and reports every tenth of their progress on standard error. */
export function terminalJob(): JobContext {
  const timeLeft = timeLeftEstimator()
  let shown = ''
  return {
    pool: terminalPool(),
    note: (message) => console.error(message),
    progress(stage, fraction) {
      const seconds = timeLeft(fraction, stage)
      const line = `${stage}: ${Math.floor(fraction * 10) * 10}%`
      if (line === shown) return
      shown = line
      console.error(seconds === null ? line : `${line}, about ${duration(seconds)} left`)
    },
  }
}

function duration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`
}
