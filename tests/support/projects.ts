import { join } from 'node:path'
import { readPasted } from '../../src/main/formats/read.ts'
import type { JobContext } from '../../src/main/operations/workspace/job.ts'
import { extractDataset } from '../../src/main/project/datasets/extract.ts'
import { Project } from '../../src/main/project/project.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import { forkWorker } from '../../src/main/workers/spawn.ts'
import { addDataset } from './datasets.ts'

/** Fills a project from a wide table whose proto-language is named Proto. */
export async function projectOf(table: string, project = Project.inMemory()): Promise<Project> {
  const { dataset } = await readPasted(table, { proto: 'Proto' })
  await project.write('Import', (sql) => addDataset(sql, dataset))
  return project
}

export const contentOf = (project: Project) => project.read(extractDataset, project.node)

export const spawn = forkWorker(join(import.meta.dirname, 'worker.ts'))

export const quietJob: JobContext = {
  pool: new WorkerPool(spawn),
  progress: () => undefined,
  note: () => undefined,
}

export const quick = { system: 'urform', effort: 'quick', seed: 1, device: 'cpu' } as const

/** The first two arguments of most operations. */
export const atNode = (project: Project) => [project, project.node] as const
