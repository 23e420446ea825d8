import { statSync } from 'node:fs'
import { UserError } from '../../core/errors.ts'
import type { ExportFormat } from '../../shared/exporting.ts'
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
  checkNotSource(path, project.path)
  const { omitted } = await writeDataset(await project.read(extractDataset), path, format)
  return omitted
}
