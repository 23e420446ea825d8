import { statSync } from 'node:fs'
import { parse } from 'node:path'
import { UserError } from '../../core/errors.ts'
import type { DictionaryFormat, EntryStatus } from '../../shared/dictionary.ts'
import type { ExportFormat } from '../../shared/exporting.ts'
import type { Printer } from '../formats/dictionary/write.ts'
import { checkWritable } from '../formats/output.ts'
import { extractDataset } from '../project/datasets/extract.ts'
import type { Project } from '../project/project.ts'
import { transcriptionRemarks } from '../project/queries/transcriptions.ts'
import { soundHistoryOf } from './laws/printing.ts'
import { writeHere, type Writer } from './writing.ts'

/** Refuses to write a result over the file that it comes from, or over any project. */
export function checkNotSource(out: string, source: string): void {
  const [written, read] = [out, source].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }))
  if (written && written.dev === read?.dev && written.ino === read.ino) {
    throw new UserError(`Cannot write ${out}: it is the file being read. Choose another name.`)
  }
  if (/\.urform$/i.test(out))
    throw new UserError(`Cannot write ${out}: that is a project's name. Choose another.`)
}

/** Answers with what the format could not hold. */
export async function exportProject(
  project: Project,
  path: string,
  format: ExportFormat,
  write: Writer = writeHere,
): Promise<string[]> {
  checkWritable(path, format === 'cldf' ? 'folder' : 'file')
  checkNotSource(path, project.path)
  const omitted = await write({ dataset: await project.read(extractDataset), path, format })
  return [...(await project.read(transcriptionRemarks)), ...omitted]
}

/** Writes the comparative dictionary, and answers with what it leaves out. One with no entry is refused. */
export async function exportDictionary(
  project: Project,
  path: string,
  {
    format,
    include,
    derivations = false,
  }: { format: DictionaryFormat; include: readonly EntryStatus[]; derivations?: boolean },
  printer: Printer,
  write: Writer = writeHere,
): Promise<string[]> {
  checkWritable(path)
  checkNotSource(path, project.path)
  const dataset = await project.read(extractDataset)
  const sounds = await soundHistoryOf(project, derivations)
  const omitted = await write(
    { dataset, path, format, include, sounds, name: parse(project.path).name },
    printer,
  )
  const lacksLaws = derivations && sounds.laws.length === 0
  omitted.unshift(...(await project.read(transcriptionRemarks)))
  return lacksLaws
    ? [...omitted, 'There are no derivations, because no language has sound laws yet.']
    : omitted
}
