import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseBibliography } from '../../src/main/formats/cldf/bibliography.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { changeWork } from '../../src/main/operations/bibliography/editing.ts'
import { exportProject } from '../../src/main/operations/export/exporting.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { Project } from '../../src/main/project/project.ts'
import { folderWith, read, refusal, roundTrip, tsv } from '../formats/support.ts'
import { atNode, contentOf, projectOf } from '../support/projects.ts'

const bibtex = '@string{oup = "OUP"}\n\n@book{Meier2005,\n  title = {Wörter @home{}},\n  publisher = oup\n}\n'

/** A CLDF folder with one source that is a reference, one that is free text, and no bibliography yet. */
async function dataset() {
  const table = tsv('Language|Form|Cogid|Source', 'A|pa|1|Meier2005[12-14]', 'B|fa|1|my notes')
  return (await roundTrip((await read(table)).dataset, 'cldf')).path
}

async function importWith(text: string | Uint8Array, folder: string, project = Project.inMemory()) {
  writeFileSync(join(folder, 'sources.bib'), text)
  await addReading(project, folder, await readSource(folder, {}))
  return project
}

test('BibTeX is cut at its entries', () => {
  const keys = parseBibliography(`% mine\n${bibtex}@misc{a,}@misc{b,}\n@misc{a, note = {again}}`)
  expect(keys.map(({ key }) => key)).toEqual(['@string{oup = "OUP"}', 'Meier2005', 'a', 'b'])
})

test('the bibliography comes back in a CLDF export, and other formats say that they lack it', async () => {
  const project = await importWith(bibtex, await dataset())
  const out = folderWith()
  await exportProject(project, project.node, { path: out }, { format: 'cldf' })
  expect(await exportProject(project, project.node, { path: out }, { format: 'cldf' })).toEqual([])
  expect(readFileSync(join(out, 'sources.bib'), 'utf8')).toBe(bibtex)
  expect(readFileSync(join(out, 'forms.csv'), 'utf8')).toMatch(
    /Source,Source_Citation.*p a,,Meier2005\[12-14\],,.*f a,,,my notes/s,
  )
  for (const format of ['csv', 'lingpy'] as const)
    expect(
      (await exportProject(project, project.node, { path: join(out, format) }, { format })).join(),
    ).toMatch(/bibliography \(2\)/)
})

test('a corrected source corrects its entries', async () => {
  const folder = await dataset()
  const project = await importWith(
    bibtex.replace('Wörter', 'Worte'),
    folder,
    await importWith(bibtex, folder),
  )
  expect((await contentOf(project)).bibliography).toMatchObject([
    {},
    { entry: expect.stringMatching(/Worte/) },
  ])
})

test('a source that is imported again leaves an entry as the linguist has edited it', async () => {
  const folder = await dataset()
  const project = await importWith(bibtex, folder)
  await changeWork(project, { key: 'Meier2005', field: 'key', text: 'MW' })
  const { bibliography, forms } = await contentOf(await importWith(bibtex, folder, project))
  expect([bibliography!.slice(1).map(({ key }) => key), forms[0].source]).toEqual([['MW'], 'MW[12-14]'])
})

test('an export does not overwrite a bibliography that the user put into its folder', async () => {
  const [project, folder] = [await importWith(bibtex, await dataset()), join(folderWith(), 'out')]
  await exportProject(
    ...atNode(await projectOf('Gloss\tProto\tA\ndog\tka\tga\n')),
    { path: folder },
    { format: 'cldf' },
  )
  writeFileSync(join(folder, 'sources.bib'), '@misc{mine}')
  expect(await refusal(exportProject(project, project.node, { path: folder }, { format: 'cldf' }))).toMatch(
    /sources\.bib/,
  )
})

test('an unreadable bibliography does not stop the import', async () => {
  const folder = await dataset()
  writeFileSync(join(folder, 'sources.bib'), Buffer.from(bibtex, 'latin1'))
  const { dataset: found, notices } = await readSource(folder, {})
  expect([found.forms.length, found.bibliography]).toEqual([2, undefined])
  expect(notices[0]!.message).toMatch(/bibliography was left out.*row 4/)
})
