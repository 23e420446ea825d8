import { expect, test } from 'vitest'
import { kindOf } from '../../src/core/phonology/ipa.ts'
import { stampFor, tonesIn } from '../../src/main/formats/stamp.ts'
import { exportProject } from '../../src/main/operations/export/exporting.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { readInput, scratchProject } from '../../src/main/operations/import/input.ts'
import { isCopyOf } from '../../src/main/operations/merging/chosen.ts'
import { readCopy } from '../../src/main/operations/merging/merge.ts'
import { Project } from '../../src/main/project/project.ts'
import { languagesOf } from '../../src/main/project/queries/summary.ts'
import { excludedSources } from '../../src/main/project/sources/sources.ts'
import { tonesOf } from '../../src/main/project/tones/tones.ts'
import { change, cloneOf, merge } from '../merging/support.ts'
import { atNode, projectOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { tonalTable } from './family.ts'

const file = scratch()
const declare = (project: Project, ...tones: string[]) => change(project, { kind: 'declareTones', tones })

async function tonal(project?: Project): Promise<Project> {
  const made = await projectOf(tonalTable, project)
  await declare(made, 'A', 'B')
  return made
}

test.each([
  ['tsv', 'wide.tsv'],
  ['xlsx', 'wide.xlsx'],
  ['lingpy', 'long.tsv'],
  ['cldf', 'cldf'],
] as const)('an export as %s takes the tones to a new project', async (format, name) => {
  const path = file(name)
  await exportProject(...atNode(await tonal()), { path }, { format })
  const { project } = await scratchProject(path, { proto: 'Proto' })
  expect(await project.read(tonesOf)).toEqual(['A', 'B'])
})

test('an export neither brings back a tone that was taken away, nor makes a tone of another project’s sound', async () => {
  const [own, path] = [await tonal(), file('returned.tsv')]
  await exportProject(...atNode(own), { path }, { format: 'tsv' })
  await declare(own, 'B')
  await addReading(own, path, await readInput(path, {}))
  expect(await own.read(tonesOf)).toEqual(['B'])

  const other = await projectOf('Gloss\tProto\tEast\none\t*pAt\tpat')
  await addReading(other, path, await readInput(path, {}))
  expect(await other.read(tonesOf)).toEqual(['B'])
})

test('a stamp holds any symbol', () => {
  const tones = ['A-1', 'Ä', 'B₂', '"&']
  expect(tonesIn(`"${stampFor('a0123456789abcdef-0123', tones)}",x`)).toEqual(tones)
})

test('a command is given the tones of a table', async () => {
  const { project } = await scratchProject(file('plain.tsv', tonalTable), {
    proto: 'Proto',
    tones: ['A', 'B'],
  })
  expect(await project.read(tonesOf)).toEqual(['A', 'B'])
})

test('a command that reads a project keeps its tones, and leaves out what it leaves out', async () => {
  const path = file('input.urform')
  const made = await Project.create(path, tonal)
  const north = async (of: Project) => (await of.read(languagesOf)).find(({ name }) => name === 'North')!.id
  await change(made, { kind: 'excludeSource', source: '', languages: [await north(made)], excluded: true })
  await made.close()
  const { project } = await scratchProject(path, {})
  expect(await project.read(tonesOf)).toEqual(['A', 'B'])
  expect(await project.read(excludedSources)).toEqual([{ language: await north(project), source: '' }])
})

test('reading another project leaves the open one’s tones in force', async () => {
  const path = file('toneless.urform')
  await (await Project.create(path, (made) => projectOf(tonalTable, made))).close()
  const open = await tonal()
  for (const read of [readCopy, isCopyOf, () => readInput(path, {})]) {
    await read(open, path)
    expect(kindOf('A')).toBe('tone')
  }
})

test('two copies’ declarations merge', async () => {
  const mine = await projectOf(tonalTable)
  await declare(mine, 'D')
  const theirs = await cloneOf(mine, 'Colleague')
  await declare(mine, 'A', 'D')
  await declare(theirs, 'A', 'B')
  await merge(mine, theirs)
  expect(await mine.read(tonesOf)).toEqual(['A', 'B'])
  expect(kindOf('B')).toBe('tone')
})
