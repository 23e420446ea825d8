import { readPasted } from '../../src/main/formats/read.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import type { ModeChoice } from '../../src/main/project/datasets/import.ts'
import { Project } from '../../src/main/project/project.ts'
import { describeDiff } from '../../src/shared/import/merging.ts'
import { contentOf } from '../support/projects.ts'

/** Rows are separated by `/`, and cells by commas. */
export const read = (table: string) =>
  readPasted(table.replaceAll(' / ', '\n'), table.includes('Proto') ? { proto: 'Proto' } : {})

export async function bring(project: Project, table: string, name = 'words.csv', mode?: ModeChoice) {
  const diff = await addReading(project, name, await read(table), mode)
  return { ...diff, said: describeDiff(diff).join(', ') }
}

export async function started(table: string) {
  const project = Project.inMemory()
  await bring(project, table)
  return project
}

export async function rowsOf(project: Project) {
  const { sets, forms } = await contentOf(project)
  return sets.map(({ code, gloss, members }) =>
    [code, gloss, ...members.map(({ form }) => forms[form]!.text)].join(' '),
  )
}

export const edit = (project: Project, statement: string) =>
  project.write('Edit', (sql) => sql.run(statement))
export const header = 'Gloss,Proto,Aa,Bb'
export const words = `${header} / hand,*lima,lima,rima / eye,*mata,mata,maka / fish,,ika,iga / two,*dua,lua,rua`
export const wordlist =
  'ID,DOCULECT,CONCEPT,FORM,COGID / 1,Aa,hand,lima,1 / 2,Bb,hand,rima,1 / 3,Aa,eye,mata,2 / 4,Bb,eye,maka,2 / 5,Cc,eye,mato,3'
