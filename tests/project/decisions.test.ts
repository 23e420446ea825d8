import { describe, expect, test } from 'vitest'
import { queueCounts } from '../../src/main/operations/review/queue.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import { bareSets } from '../../src/main/project/queries/sets.ts'
import type { EditOf } from '../../src/shared/lexicon/edits.ts'
import { contentOf, projectOf } from '../support/projects.ts'

const table = 'Gloss\tProto\tA\tB\nnight\t\tnotte\tnoche\neight\t*okto\totto\tocho\n'

async function protoforms(project: Project, set: number) {
  const [view] = await project.read((sql) => bareSets(sql, project.node, [set]))
  return view?.members
    .filter(({ form }) => form.language === 1)
    .map(({ form, status }) => `${form.text} ${form.origin} ${status}`)
}
const counts = (project: Project) => project.read(queueCounts, project.node)

test('accepting records the origin, and a second proposal replaces the first', async () => {
  const project = await projectOf(table)
  await applyEdit(project, { kind: 'accept', set: 1, segments: [...'note'], model: 1 })
  await applyEdit(project, { kind: 'accept', set: 1, segments: [...'nokte'], model: 1 })
  expect(await protoforms(project, 1)).toEqual(['nokte model accepted'])
  expect(await counts(project)).toMatchObject({ open: 0, decided: 1, imported: 1 })
})

describe('accepting another form', () => {
  const accept = (project: Project, set: number, word: string, more: Partial<EditOf<'accept'>> = {}) =>
    applyEdit(project, { kind: 'accept', set, segments: [...word], ...more })

  test('supersedes a published one, which keeps its source and note, teaches nothing, and comes back by Undo', async () => {
    const project = await projectOf(table)
    await applyEdit(project, { kind: 'changeForm', form: 3, source: 'Field notes', note: 'short o' })
    await accept(project, 2, 'oktu', { model: 1 })
    expect(await protoforms(project, 2)).toEqual(['oktu model accepted', '*okto imported superseded'])
    expect((await contentOf(project)).forms).toContainEqual(
      expect.objectContaining({ text: '*okto', source: 'Field notes', note: 'short o' }),
    )
    await applyEdit(project, { kind: 'reject', set: 2, segments: [...'oktu'] })
    expect((await corpusOf(project, project.node)).sets[1]).toMatchObject({ protoform: null, settled: false })
    await project.undo()
    await project.undo()
    expect(await protoforms(project, 2)).toEqual(['*okto imported accepted'])
  })

  test('replaces a slip of your own, also when you go back to the published form', async () => {
    const project = await projectOf(table)
    await accept(project, 2, 'oktt')
    await accept(project, 2, 'oktu')
    expect(await protoforms(project, 2)).toEqual(['oktu typed accepted', '*okto imported superseded'])
    await accept(project, 2, 'okto')
    expect(await protoforms(project, 2)).toEqual(['*okto imported accepted'])
  })

  test.each([{ note: 'why' }, { source: 'Tape 3' }, { gloss: 'dusk' }, { loan: true }])(
    'loses nothing of a form of your own with %o',
    async (annotation) => {
      const project = await projectOf(table)
      await accept(project, 1, 'note')
      await applyEdit(project, { kind: 'changeForm', form: 6, ...annotation })
      await accept(project, 1, 'nokte')
      expect(await protoforms(project, 1)).toEqual(['nokte typed accepted', 'note typed superseded'])
    },
  )

  test('keeps a rival if asked; choosing among rivals drops none, and a correction replaces its own', async () => {
    const project = await projectOf(table)
    await accept(project, 1, 'note')
    await accept(project, 1, 'nokke', { keepRival: true })
    await accept(project, 1, 'note')
    expect(await protoforms(project, 1)).toEqual(['note typed accepted', 'nokke typed accepted'])
    await accept(project, 1, 'nokte', { corrects: [...'nokke'] })
    expect(await protoforms(project, 1)).toEqual(['nokte typed accepted', 'note typed accepted'])
  })

  test('leaves a slip in another set that has it', async () => {
    const project = await projectOf(table)
    await accept(project, 1, 'note')
    await applyEdit(project, { kind: 'addMembers', forms: [6], set: 2 })
    await accept(project, 1, 'nokte')
    expect(await protoforms(project, 1)).toEqual(['nokte typed accepted'])
    expect(await protoforms(project, 2)).toContain('note typed accepted')
  })
})

describe('taking back a rejection', () => {
  const form = { set: 1, segments: [...'note'] }

  test.each(['accepted', 'draft', 'superseded'] as const)(
    'makes a form %s again, however it was rejected',
    async (status) => {
      const project = await projectOf(table)
      await applyEdit(project, { kind: 'accept', ...form, model: 1 })
      await applyEdit(project, { kind: 'changeMember', member: 6, status })
      for (const rejection of [
        { kind: 'reject', ...form },
        { kind: 'changeMember', member: 6, status: 'rejected' },
      ] as const) {
        await applyEdit(project, rejection)
        await applyEdit(project, rejection)
        await applyEdit(project, { kind: 'reconsider', ...form })
        expect(await protoforms(project, 1)).toEqual([`note model ${status}`])
      }
    },
  )

  test('accepts no form that was only tried, and keeps a note written meanwhile', async () => {
    const project = await projectOf(table)
    await applyEdit(project, { kind: 'reject', ...form })
    await applyEdit(project, { kind: 'reconsider', ...form })
    expect(await protoforms(project, 1)).toEqual([])
    await applyEdit(project, { kind: 'reject', ...form, model: 1 })
    await applyEdit(project, { kind: 'changeForm', form: 7, note: 'but see West' })
    await applyEdit(project, { kind: 'reconsider', ...form })
    expect(await protoforms(project, 1)).toEqual(['note model draft'])
  })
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
