import { expect, test } from 'vitest'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { contentOf, projectOf } from '../support/projects.ts'

async function moved(wasCut: boolean) {
  const project = await projectOf(
    'Gloss,Proto,Aa,Aa (segments)\nhand,*lima,lima (old) {loan; doubtful},l i ma\narm,*kai,,',
  )
  const setCell = (set: number, text: string) =>
    applyEdit(project, { kind: 'setCells', cells: [{ set, column: 2, text }], wasCut })
  const before = await contentOf(project)
  await setCell(1, '')
  await setCell(2, 'lima')
  return { project, before, setCell, after: await contentOf(project) }
}

test('a form that is cut and pasted keeps its note, marks and segments, once, and undoes', async () => {
  const { project, before, after, setCell } = await moved(true)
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
  expect((await moved(false)).after.forms.at(-1)!.note).toBeUndefined()
})
