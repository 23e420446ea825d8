import { join } from 'node:path'
import { readPasted } from '../../src/main/formats/read.ts'
import type { JobContext } from '../../src/main/operations/workspace/job.ts'
import { extractDataset } from '../../src/main/project/datasets/extract.ts'
import { Project } from '../../src/main/project/project.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { forkWorker, spawnInProcess } from '../../src/main/workers/spawn.ts'
import { addDataset } from './datasets.ts'

/** Fills a project from a wide table whose proto-language is named Proto. */
export async function projectOf(table: string, project = Project.inMemory()): Promise<Project> {
  const { dataset } = await readPasted(table, { proto: 'Proto' })
  await project.write('Import', (sql) => addDataset(sql, dataset))
  return project
}

export const contentOf = (project: Project) => project.read(extractDataset, project.node)

export const spawn = forkWorker(join(import.meta.dirname, 'worker.ts'))

/** Its workers are in this process, whose code is compiled already. They cannot be stopped or crash. */
export const quietJob: JobContext = {
  pool: new WorkerPool(spawnInProcess),
  progress: () => undefined,
  note: () => undefined,
}

/** Its workers are processes, as the app's are. */
export const forkedJob: JobContext = { ...quietJob, pool: new WorkerPool(spawn) }

export const quick = { system: 'urform', effort: 'quick', seed: 1, device: 'cpu' } as const

/** The first two arguments of most operations. */
export const atNode = (project: Project) => [project, project.node] as const
