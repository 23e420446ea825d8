import { expect, test } from 'vitest'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { contentOf, projectOf } from '../support/projects.ts'
import { lexiconOf } from './edits-fixture.ts'

async function moved(cut?: number[]) {
  const project = await projectOf(
    'Gloss,Proto,Aa,Aa (segments)\nhand,*lima,lima (old) {loan; doubtful},l i ma\narm,*kai,,',
  )
  const setCell = (set: number, text: string) =>
    applyEdit(project, { kind: 'setCells', cells: [{ set, column: 2, text, cut: text ? cut : [] }] })
  const before = await contentOf(project)
  await setCell(1, '')
  await setCell(2, 'lima')
  return { project, before, setCell, after: await contentOf(project) }
}

test('a form that is cut and pasted keeps its note, marks and segments, once, and undoes', async () => {
  const { project, before, after, setCell } = await moved([2])
  expect(after.forms).toEqual(before.forms)
  expect(after.sets[1]!.members).toContainEqual({ form: 1, doubtful: true })
  await setCell(1, 'lima')
  expect((await contentOf(project)).forms.at(-1)).toEqual({
    language: 1,
    text: 'lima',
    segments: [...'lima'],
    origin: 'typed',
  })
  for (let step = 0; step < 3; step++) await project.undo()
  expect(await contentOf(project)).toEqual(before)
})

test('a form that is deleted and typed again is new', async () => {
  expect((await moved()).after.forms.at(-1)!.note).toBeUndefined()
})

test('homonyms keep their own notes, also in another language, and what they displace is not lost', async () => {
  const { edit, sets } = await lexiconOf(['one | | ta |', 'two | | ta |', 'three | | | tu'], ({ forms }) =>
    forms.forEach((form, index) => (form.note = `note ${index + 1}`)),
  )
  await edit({ kind: 'setCells', cells: [1, 2].map((set) => ({ set, column: 2, text: '' })) })
  const { notice } = await edit({
    kind: 'setCells',
    cells: [1, 2].map((member) => ({ set: member + 1, column: 3, text: 'ta', cut: [member] })),
  })
  expect((await sets()).map(({ members }) => members.map(({ form }) => [form.language, form.note]))).toEqual([
    [],
    [[3, 'note 1']],
    [[3, 'note 2']],
  ])
  expect(notice).toContain('tu is now under Unassigned')
})

test('a compound that is cut from one of its sets moves as the same form, with its morpheme', async () => {
  const { edit, sets } = await lexiconOf(['eye | | mik-ti |', 'water | | |', 'river | | |'])
  await edit({ kind: 'addMembers', forms: [1], set: 2 })
  await edit({ kind: 'changeMember', member: 2, morpheme: 1 })
  await edit({ kind: 'setCells', cells: [{ set: 2, column: 2, text: '' }] })
  await edit({ kind: 'setCells', cells: [{ set: 3, column: 2, text: 'mik-ti', cut: [2] }] })
  expect((await sets())[2]!.members).toMatchObject([{ form: { id: 1 }, morpheme: 1 }])
})
