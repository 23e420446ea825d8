import { expect, test } from 'vitest'
import type { Project } from '../../src/main/project/project.ts'
import { read, tsv } from '../formats/support.ts'
import { change, cloneOf, merge, waiting } from '../merging/support.ts'
import { contentOf } from '../support/projects.ts'
import { lexiconOf } from './edits-fixture.ts'

const table = ['night | *nokte | notte | noche', 'eight | | otto | ocho']
const write = (project: Project, set: number, text: string) =>
  change(project, { kind: 'changeCommentary', set, text })
const commentaries = async (project: Project) => (await contentOf(project)).sets.map((set) => set.commentary)

test('sets that are merged keep both commentaries', async () => {
  const { project } = await lexiconOf(table)
  await write(project, 1, ' Regular. ')
  await write(project, 2, 'By analogy.')
  await change(project, { kind: 'mergeSets', into: 1, sets: [2] })
  expect(await commentaries(project)).toEqual(['Regular.\nBy analogy.'])
})

test('of two coauthors’ commentaries, both can be kept', async () => {
  const { project } = await lexiconOf(table)
  const [one, other] = [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
  await write(one, 1, 'Regular.')
  await write(other, 1, 'A loan.')
  await merge(one, other)
  const [{ id, subject }] = await waiting(one)
  expect(subject).toMatch(/commentary/)
  await change(one, { kind: 'settle', disagreements: [id], choice: 'both' })
  expect((await commentaries(one))[0]!.split('\n').sort()).toEqual(['A loan.', 'Regular.'])
})

test('only a column that says so is for print', async () => {
  const { dataset } = await read(tsv('Gloss|A|B|Commentary|Commentary for print', 'one|pa|fa|check|Regular.'))
  expect(dataset.sets).toMatchObject([{ note: 'check', commentary: 'Regular.' }])
})
