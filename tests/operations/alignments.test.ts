import { expect, test } from 'vitest'
import type { AlignedSet } from '../../src/core/alignment/aligned.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import { atNode, contentOf, projectOf } from '../support/projects.ts'

const table = 'GLOSS\tA\tB\tProto\nroad\thala\tara\tsala\neye\tmaita\tmet\t\n'

const rowsOf = ({ rows, protoform }: AlignedSet) =>
  [...rows, protoform ?? []].flat().map(({ cells }) => cells.map((cell) => cell.join('.') || '-').join(' '))
async function alignedSets(project: Project) {
  const sets = await Promise.all([1, 2].map((set) => askAnalysis(...atNode(project), 'alignment', set)))
  return sets.filter((set) => set !== null)
}
const shown = async (project: Project) => (await alignedSets(project)).map(rowsOf)

const edited = {
  set: 2,
  rows: [
    { member: 4, cells: [['m'], ['a', 'i'], ['t'], ['a']] },
    { member: 5, cells: [['m'], ['e'], ['t'], []] },
  ],
  aside: [false, false, false, true],
}

test('the alignments follow edits, undo and a change of the proto-language', async () => {
  const project = await projectOf(table)
  const [first] = await shown(project)
  expect(first).toEqual(['h a l a', '- a r a', 's a l a'])
  await applyEdit(project, { kind: 'changeForm', form: 2, text: 'har' })
  expect((await shown(project))[0]).toEqual(['h a l a', 'h a r -', 's a l a'])
  await project.undo()
  expect((await shown(project))[0]).toEqual(first)

  await applyEdit(project, { kind: 'changeForm', form: 2, loan: true })
  expect((await alignedSets(project))[0]!.rows.map(({ regular }) => regular)).toEqual([true, false])
  await applyEdit(project, { kind: 'changeMember', member: 3, status: 'draft' })
  expect((await shown(project))[0]).toEqual(['h a l a', '- a r a'])
  await applyEdit(project, { kind: 'setTarget', language: 1 })
  expect((await alignedSets(project))[1]!.protoform?.member).toBe(4)
  await applyEdit(project, { kind: 'removeSets', sets: [1] })
  expect((await alignedSets(project)).map(({ set }) => set)).toEqual([2])
  expect(await askAnalysis(project, project.node, 'alignment', 1)).toBeNull()
})

test('an edited alignment is kept, exported, released and undone', async () => {
  const project = await projectOf(table)
  const automatic = await shown(project)
  await applyEdit(project, { kind: 'keepAlignment', ...edited })
  expect(await askAnalysis(project, project.node, 'alignment', 2)).toMatchObject({
    ...edited,
    kept: true,
    fitted: [],
  })
  expect((await contentOf(project)).sets[1]!.members.map(({ alignment }) => alignment?.join(' '))).toEqual([
    'm a.i t ( a )',
    'm e t ( - )',
  ])

  await applyEdit(project, { kind: 'releaseAlignment', set: 2 })
  expect(await shown(project)).toEqual(automatic)
  expect(await project.undo()).toBe('Align ‘eye’ automatically')
  expect((await shown(project))[1]).toEqual(['m a.i t a', 'm e t -'])
})

test('a retyped form is fitted into the kept columns, and rows made before that are refused', async () => {
  const project = await projectOf(table)
  await applyEdit(project, { kind: 'keepAlignment', ...edited })
  await applyEdit(project, { kind: 'changeForm', form: 5, text: 'eda' })
  const view = (await askAnalysis(project, project.node, 'alignment', 2))!
  expect([rowsOf(view), view.fitted]).toEqual([['m a.i t a', '- e d a'], [5]])
  await expect(applyEdit(project, { kind: 'keepAlignment', ...edited })).rejects.toThrow(
    'The forms of this set have changed',
  )
})
