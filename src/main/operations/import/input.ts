import { UserError } from '../../../core/errors.ts'
import type { Dataset, Notice } from '../../../core/lexicon/dataset.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import { type Reading, readSource } from '../../formats/read.ts'
import { choose } from '../../formats/reading.ts'
import { extractDataset } from '../../project/datasets/extract.ts'
import { isDatabase } from '../../project/file.ts'
import { Project } from '../../project/project.ts'
import { addReading } from './importing.ts'

export type Input = Pick<Reading, 'dataset' | 'notices'>

/** Reads a command's input: any importable file, or a project, which is left as it is. */
export async function readInput(path: string, options: ReadOptions): Promise<Input> {
  if (!/\.urform$/i.test(path) && !isDatabase(path)) return readSource(path, options)
  if (options.cognates !== undefined) {
    throw new UserError(`${path} is a project, so it has no cognate column to choose.`)
  }
  const project = Project.open(path, { toRead: true })
  const dataset = await project.read(extractDataset, project.node).finally(() => project.close())
  if (options.proto !== undefined) dataset.target = choose(namesOf(dataset), options.proto, 'language', path)
  return { dataset, notices: [] }
}

/** A command's input as a project in memory, ready to train on. */
export async function scratchProject(
  path: string,
  options: ReadOptions,
): Promise<{ project: Project; notices: Notice[] }> {
  const input = await readInput(path, options)
  if (input.dataset.target === null) {
    throw new UserError(
      `Name the language to reconstruct with --proto. ${path} has: ${namesOf(input.dataset).join(', ')}.`,
    )
  }
  if (input.dataset.sets.length === 0) {
    throw new UserError(
      `${path} has no cognate sets. If one of its columns gives them, name it with --cognates.`,
    )
  }
  if (input.dataset.languages.length < 2) {
    throw new UserError(`${path} has no daughter language, only ${namesOf(input.dataset)}.`)
  }
  const project = Project.inMemory()
  await addReading(project, path, input)
  return { project, notices: input.notices }
}

function namesOf({ languages }: Dataset): string[] {
  return languages.map(({ name }) => name)
}
