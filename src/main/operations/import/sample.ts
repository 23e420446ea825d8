import { existsSync } from 'node:fs'
import { readSource } from '../../formats/read.ts'
import { Project } from '../../project/project.ts'
import { resourcePath } from '../../resources.ts'
import { importInto } from './importing.ts'

/** Opens the user's copy of the sample at `path`, and makes it if it is not there. */
export async function openSample(path: string): Promise<Project> {
  if (existsSync(path)) return Project.open(path)
  const source = resourcePath('sample/romance.tsv')
  return importInto(path, source, await readSource(source, { proto: 'Latin' }))
}
