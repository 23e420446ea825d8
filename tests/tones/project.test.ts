import { expect, test } from 'vitest'
import type { SyllablePart } from '../../src/core/tones/syllables.ts'
import { makeChange } from '../../src/main/operations/correspondences/changes.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { segmenterOf } from '../../src/main/project/edits/forms.ts'
import type { Project } from '../../src/main/project/project.ts'
import { projectOf } from '../support/projects.ts'
import { tonalTable } from './family.ts'

async function declared(): Promise<Project> {
  const project = await projectOf(tonalTable)
  await applyEdit(project, { kind: 'declareTones', tones: ['A', '*B', 'D'] })
  return project
}

const tableOf = (project: Project) => askAnalysis(project, project.node, 'toneTable')

async function patternsOf(project: Project, part: SyllablePart) {
  const query = { show: 'all', part, search: '', limit: 100 } as const
  return (await askAnalysis(project, project.node, 'listPatterns', query)).patterns
}

test('declared tones align with the daughters’ tones, until that is undone', async () => {
  const project = await declared()
  const { columns, rows, languages, unused } = await tableOf(project)
  expect(columns.map(({ tone }) => tone)).toEqual(['A', 'B'])
  expect(rows).toEqual([
    { initial: 'voiceless stop', sounds: ['p', 't', 'k'] },
    { initial: 'voiced obstruent', sounds: ['b', 'd', 'g'] },
  ])
  expect(
    languages[0]!.cells.map((row) =>
      row.map((cell) => cell.map(({ reflex, sets }) => reflex + sets.length).join()),
    ),
  ).toEqual([
    ['⁵⁵9', '³³9'],
    ['²¹9', '³³9'],
  ])
  expect(unused).toEqual(['D'])
  await project.undo()
  expect(await tableOf(project)).toMatchObject({ columns: [], likely: ['A', 'B'] })
})

test('a boundary is no tone', async () => {
  await expect(applyEdit(await declared(), { kind: 'declareTones', tones: ['-'] })).rejects.toThrow(
    'cannot be a tone',
  )
})

test('patterns are listed by part of the syllable, and split by a part that is not beside them', async () => {
  const project = await declared()
  const reflexes = async (part: SyllablePart) =>
    (await patternsOf(project, part)).map(({ variants }) => variants[0]![0]).sort()
  expect(await reflexes('initial')).toEqual(['k', 'p', 't'])
  expect(await reflexes('rhyme')).toEqual(['a', 'i', 'ŋ'])
  expect(await reflexes('tone')).toEqual(['²¹', '³³', '⁵⁵'])

  const split = (await patternsOf(project, 'tone')).find(({ variants }) => variants[0]![0] === '²¹')!
  expect(split.environments).toEqual(['voiced obstruent'])

  const { key } = (await patternsOf(project, 'tone')).find(({ variants }) => variants[0]![0] === '³³')!
  const condition = { side: 'initial' as const, contexts: ['[voiced obstruent]'] }
  await makeChange(project, project.node, {
    change: { kind: 'split', pattern: key, condition },
    offered: false,
  })
  expect(await patternsOf(project, 'tone')).toContainEqual(
    expect.objectContaining({ condition: 'initial = [voiced obstruent]', sets: 9 }),
  )
})

test('a tone of several characters is one segment in a form that is typed', async () => {
  const project = await projectOf(tonalTable)
  await applyEdit(project, { kind: 'declareTones', tones: ['A', 'D1', 'D1S'] })
  const read = await project.read((sql) =>
    ['*dokD1-paA', '*dokD1S', '*dokD2'].map(segmenterOf(sql, project.node.proto!)),
  )
  expect(read.map((word) => word.join(' '))).toEqual(['d o k D1 + p a A', 'd o k D1S', 'd o k D 2'])
})
