import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { Dataset } from '../../core/dataset.ts'
import type { ImportCounts, ImportPreview, ReadOptions } from '../../shared/importing.ts'
import { checkWritable } from '../formats/output.ts'
import { type Reading, readSource } from '../formats/read.ts'
import { findName } from '../formats/reading.ts'
import { addDataset } from '../project/datasets/add.ts'
import { Project } from '../project/project.ts'

const shownNotices = 500

export function countDataset({ languages, forms, sets }: Dataset, target: number | null): ImportCounts {
  const withProtoform = sets.filter(({ members }) =>
    members.some(({ form, status }) => forms[form]?.language === target && status !== 'rejected'),
  )
  return {
    languages: languages.length,
    forms: forms.length,
    sets: sets.length,
    setsWithProtoform: withProtoform.length,
  }
}

export async function previewImport(path: string, options: ReadOptions): Promise<ImportPreview> {
  const { dataset, notices, preview, likelyProto } = await readSource(path, options)
  const languages = dataset.languages.map(({ name }) => name)
  return {
    ...preview,
    fileName: basename(path),
    languages,
    proto: likelyProto,
    counts: countDataset(dataset, likelyProto === null ? null : findName(languages, likelyProto)),
    notices: notices.slice(0, shownNotices),
    noticeCount: notices.length,
  }
}

/** Adds what was read from `source` to a project, as one step of its history, after a backup. */
export async function addReading(
  project: Project,
  source: string,
  { dataset }: Pick<Reading, 'dataset'>,
): Promise<void> {
  await project.backUp('import')
  return project.write(`Import ${basename(source)}`, (sql) => addDataset(sql, dataset))
}

/** Adds what was read to the project at `path`, which is made if there is none. The caller closes it. */
export async function importInto(
  path: string,
  source: string,
  reading: Pick<Reading, 'dataset'>,
): Promise<Project> {
  checkWritable(path)
  if (!existsSync(path)) return Project.create(path, (project) => addReading(project, source, reading))
  const project = Project.open(path)
  try {
    await addReading(project, source, reading)
    return project
  } catch (error) {
    await project.close()
    throw error
  }
}
