import type { TrainingSettings } from '../../src/core/training/settings.ts'
import { queueRuns } from '../../src/main/operations/lab/queue.ts'
import { listRuns, resultOf } from '../../src/main/project/lab/runs.ts'
import type { Project } from '../../src/main/project/project.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import type { Spawn } from '../../src/main/workers/protocol.ts'
import { toyTable } from '../support/family.ts'
import { quick, quietJob, spawn } from '../support/projects.ts'

export const counting: TrainingSettings = { ...quick, system: 'correspondence' }

/** 40 training, 8 dev and 12 test sets. */
export const splitTable = toyTable(60, {
  part: (index) => (index < 40 ? 'train' : index < 48 ? 'dev' : 'test'),
})

export const queue = (project: Project, settings: TrainingSettings, seeds = 1) =>
  queueRuns(project, project.node, { settings, seeds, on: 'dev' })

export const runsOf = (project: Project) => project.read(listRuns)

export const resultsOf = (project: Project, run: number) => project.read((sql) => resultOf(sql, run))

/** A job that keeps everything that is sent to its workers. */
export function watchedJob() {
  const sent: { task: string; input: unknown }[] = []
  const watched: Spawn = (listeners) => {
    const child = spawn(listeners)
    return {
      kill: () => child.kill(),
      send(request) {
        sent.push(request)
        child.send(request)
      },
    }
  }
  return { sent, job: { ...quietJob, pool: new WorkerPool(watched) } }
}
