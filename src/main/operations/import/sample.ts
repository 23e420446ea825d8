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

/** As `openSample`, with the daughters' forms under their meanings and nothing else. */
export async function openSampleWordlist(path: string): Promise<Project> {
  if (existsSync(path)) return Project.open(path)
  const source = resourcePath('sample/romance.tsv')
  const reading = await readSource(source, { proto: 'Latin', rowsAre: 'meanings' })
  const { forms, target } = reading.dataset
  const dataset = { ...reading.dataset, forms: forms.filter(({ language }) => language !== target) }
  return importInto(path, source, { ...reading, dataset })
}
