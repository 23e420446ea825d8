import { statSync } from 'node:fs'
import { parse } from 'node:path'
import { UserError } from '../../core/errors.ts'
import type { DictionaryFormat, EntryStatus } from '../../shared/dictionary.ts'
import type { ExportFormat } from '../../shared/exporting.ts'
import { buildDictionary } from '../formats/dictionary/build.ts'
import { type Printer, writeDocument } from '../formats/dictionary/write.ts'
import { checkWritable } from '../formats/output.ts'
import { writeDataset } from '../formats/write.ts'
import { extractDataset } from '../project/datasets/extract.ts'
import type { Project } from '../project/project.ts'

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
export async function exportProject(project: Project, path: string, format: ExportFormat): Promise<string[]> {
  checkWritable(path, format === 'cldf' ? 'folder' : 'file')
  checkNotSource(path, project.path)
  const { omitted } = await writeDataset(await project.read(extractDataset), path, format)
  return omitted
}

/** Writes the comparative dictionary, and answers with what it leaves out. One with no entry is refused. */
export async function exportDictionary(
  project: Project,
  path: string,
  { format, include }: { format: DictionaryFormat; include: readonly EntryStatus[] },
  printer: Printer,
): Promise<string[]> {
  checkWritable(path)
  checkNotSource(path, project.path)
  const dataset = await project.read(extractDataset)
  const { document, entries } = buildDictionary(dataset, { name: parse(project.path).name, include })
  const sets = dataset.sets.filter(({ members }) => members.length > 0).length
  if (entries.length === 0) {
    const cause = sets === 0 ? 'the project has no cognate sets yet' : 'no set has a status that you chose'
    throw new UserError(`Cannot write ${path}: ${cause}.`)
  }
  await writeDocument(document, path, format, printer)
  const placed = new Set(dataset.sets.flatMap(({ members }) => members.map(({ form }) => form)))
  return Object.entries({
    'Sets left out for their status': sets - entries.length,
    'Forms left out because they belong to no set': dataset.forms.length - placed.size,
  }).flatMap(([what, count]) => (count > 0 ? `${what}: ${count.toLocaleString('en')}.` : []))
}
