import { expect, test } from 'vitest'
import { queueCounts } from '../../src/main/operations/review/queue.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import { bareSets } from '../../src/main/project/queries/sets.ts'
import { projectOf } from '../support/projects.ts'

const table = 'Gloss\tProto\tA\tB\nnight\t\tnotte\tnoche\neight\t*okto\totto\tocho\n'

async function protoforms(project: Project, set: number) {
  const [view] = await project.read((sql) => bareSets(sql, [set]))
  return view?.members
    .filter(({ form }) => form.language === 1)
    .map(({ form, status }) => `${form.text} ${form.origin} ${status}`)
}
const counts = (project: Project) => project.read(queueCounts)

test('accepting records the origin, and a second proposal replaces the first', async () => {
  const project = await projectOf(table)
  await applyEdit(project, { kind: 'accept', set: 1, segments: [...'note'], model: 1 })
  await applyEdit(project, { kind: 'accept', set: 1, segments: [...'nokte'], model: 1 })
  expect(await protoforms(project, 1)).toEqual(['nokte model accepted'])
  expect(await counts(project)).toMatchObject({ open: 0, decided: 1, imported: 1 })
})

test('an imported protoform stays as a rival of the form that is accepted', async () => {
  const project = await projectOf(table)
  await applyEdit(project, { kind: 'accept', set: 2, segments: [...'oktu'], text: '*okt(u)' })
  expect(await protoforms(project, 2)).toEqual(['*okt(u) typed accepted', '*okto imported accepted'])
  await applyEdit(project, { kind: 'accept', set: 2, segments: [...'okto'], model: 1 })
  expect(await protoforms(project, 2)).toEqual(['*okto imported accepted', '*okt(u) typed accepted'])
})

test('a rejection is recorded, leaves the set open, and can be taken back', async () => {
  const project = await projectOf(table)
  await applyEdit(project, { kind: 'reject', set: 1, segments: [...'note'], model: 1 })
  await applyEdit(project, { kind: 'reject', set: 2, segments: [...'okto'] })
  expect(await protoforms(project, 1)).toEqual(['note model rejected'])
  expect((await counts(project)).open).toBe(2)
  await applyEdit(project, { kind: 'reconsider', set: 1, segments: [...'note'] })
  await applyEdit(project, { kind: 'reconsider', set: 2, segments: [...'okto'] })
  expect([await protoforms(project, 1), await protoforms(project, 2)]).toEqual([
    [],
    ['*okto imported accepted'],
  ])
})

test('accepting takes up a deferred set', async () => {
  const project = await projectOf(table)
  await applyEdit(project, { kind: 'defer', set: 1, deferred: true })
  expect(await counts(project)).toMatchObject({ open: 0, deferred: 1 })
  await applyEdit(project, { kind: 'accept', set: 1, segments: [...'nokte'] })
  expect(await counts(project)).toMatchObject({ deferred: 0, decided: 1 })
})
