import { readFileSync, writeFileSync } from 'node:fs'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { Project } from '../../src/main/project/project.ts'
import { toyTable } from '../support/family.ts'
import { projectOf } from '../support/projects.ts'

/** An open project of 100 sets. */
export const filled = (path: string) => Project.create(path, (draft) => projectOf(toyTable(100), draft))

export async function saved(path: string) {
  await (await filled(path)).close()
  return path
}

export const setGloss = (project: Project, text: string) =>
  applyEdit(project, { kind: 'setCells', cells: [{ set: 1, column: 'gloss', text }] })

export async function glossAt(path: string) {
  const project = Project.open(path)
  return project
    .read((sql) => sql.value('SELECT gloss FROM sets WHERE id = 1'))
    .finally(() => project.close())
}

/** Overwrites two pages in the middle of a closed file. */
export function spoil(path: string) {
  const bytes = readFileSync(path)
  const middle = Math.floor(bytes.length / 8192) * 4096
  writeFileSync(path, bytes.fill(0xa5, middle, middle + 8192))
}
