import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readBibtex } from '../../src/main/formats/bibtex/read.ts'
import { addWork, changeWork } from '../../src/main/operations/bibliography/editing.ts'
import { exportBibliography, importBibliography } from '../../src/main/operations/bibliography/files.ts'
import { bibliographyView, usesOfWork } from '../../src/main/operations/bibliography/views.ts'
import type { Project } from '../../src/main/project/project.ts'
import { excludedSources } from '../../src/main/project/sources/sources.ts'
import { folderWith } from '../formats/support.ts'
import { change, cloneOf, merge, waiting } from '../merging/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { contentOf } from '../support/projects.ts'

const lee = '@book{lee1999, author={Lee, K.}, year={1999}, title={W{\\"o}rter}, isbn={1}}'
const take = (project: Project, text: string, replaces = false) =>
  importBibliography(project, { name: 'refs.bib', ...readBibtex({ name: 'refs.bib', text }) }, { replaces })
const view = (project: Project) => project.read(bibliographyView)
const sources = async (project: Project) => (await contentOf(project)).forms.map(({ source }) => source)

async function citing() {
  const { project } = await lexiconOf(['night | *nokte | notte | noche'])
  await take(project, lee)
  await change(project, { kind: 'changeForm', form: 2, source: 'Lee 1999: 12; Tape 3' })
  await change(project, { kind: 'changeForm', form: 3, source: 'lee1999[4];Roe & Poe 2001[9]' })
  await change(project, { kind: 'changeCommentary', set: 1, text: 'See @lee1999[7].' })
  return project
}

test('citations follow a key that is renamed, and so does being left out of the analysis', async () => {
  const project = await citing()
  await change(project, { kind: 'excludeSource', source: 'Lee 1999', languages: [2], excluded: true })
  await changeWork(project, { key: 'lee1999', field: 'key', text: 'KED' })
  expect(await sources(project)).toEqual([undefined, 'KED[12]; Tape 3', 'KED[4];Roe & Poe 2001[9]'])
  expect((await contentOf(project)).sets[0].commentary).toBe('See @KED[7].')
  expect(await project.read(excludedSources)).toEqual([{ language: 2, source: 'KED' }])
  expect((await project.read(usesOfWork, 'KED')).map(({ set, pages }) => [set, pages])).toEqual([
    [1, '12'],
    [1, '4'],
    [1, '7'],
  ])
  await expect(changeWork(project, { key: 'KED', field: 'key', text: 'a b' })).rejects.toThrow(/one word/)
})

test('a citation with no entry gets one, or is pointed at another', async () => {
  const project = await citing()
  expect((await view(project)).unmatched.map(({ work }) => work)).toEqual(['Tape 3', 'Roe & Poe 2001'])
  await addWork(project, 'Roe & Poe 2001')
  await change(project, { kind: 'redirectCitations', work: 'Tape 3', key: 'lee1999' })
  expect(await view(project)).toMatchObject({
    works: [
      { label: 'Lee 1999', citations: 4 },
      { label: 'Roe & Poe 2001', citations: 1 },
    ],
    unmatched: [],
  })
})

test('what is typed into a field comes back, and leaves the others as they were written', async () => {
  const project = await citing()
  const typed = { note: '50% of {a} \\b & ~c_d \\emph{e}', author: 'van Beek, Jr., L.; {Board, Inc.}' }
  for (const field of ['note', 'author'] as const)
    await changeWork(project, { key: 'lee1999', field, text: typed[field] })
  const [{ content, entry }] = (await view(project)).works
  expect(content!.fields).toMatchObject({ ...typed, title: 'Wörter' })
  expect(entry).toMatch(/W\{\\"o\}rter.*isbn/s)
  await expect(changeWork(project, { key: 'lee1999', field: 'entry', text: '@book{a, b={' })).rejects.toThrow(
    /cannot be read/,
  )
})

test('a new entry is named after its author and year', async () => {
  const project = await citing()
  const key = await addWork(project)
  await changeWork(project, { key, field: 'author', text: 'Lee, Ann' })
  expect(await changeWork(project, { key, field: 'year', text: '1999' })).toBe('Lee1999-2')
})

test('an import replaces an entry only if it is told to, and an export has them as written', async () => {
  const [project, other] = [await citing(), lee.replace('1999}', '2000}')]
  const path = join(folderWith(), 'refs.bib')
  expect(await take(project, other)).toMatchObject({ added: 0, differing: ['lee1999'] })
  expect((await view(project)).works[0].entry).toBe(lee)
  await take(project, other, true)
  await exportBibliography(project, { path })
  expect(readFileSync(path, 'utf8')).toBe(`${other}\n`)
})

test('a renamed key and a colleague’s new entry merge', async () => {
  const project = await citing()
  const [one, other] = [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
  await changeWork(one, { key: 'lee1999', field: 'key', text: 'KED' })
  await take(other, '@misc{Tape3, title={Tape 3}}')
  await merge(other, one)
  expect(await waiting(other)).toEqual([])
  expect((await view(other)).works).toMatchObject([
    { key: 'KED', citations: 3 },
    { key: 'Tape3', citations: 1 },
  ])
})
