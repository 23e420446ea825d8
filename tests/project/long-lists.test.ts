import { expect, test } from 'vitest'
import { previewOf } from '../../src/main/operations/import/importing.ts'
import { tryProfile } from '../../src/main/project/profiles.ts'
import { looseForms } from '../../src/main/project/queries/forms.ts'
import { findSets } from '../../src/main/project/queries/lexicon.ts'
import { problemsOf } from '../../src/main/project/queries/problems.ts'
import { lexiconOf } from './edits-fixture.ts'
import { bring, read, started } from './importing-support.ts'

const count = 600
const numbers = Array.from({ length: count }, (_, index) => index + 1)
const lexicon = () => lexiconOf(numbers.map((number) => `${number} | | k@ng`))
const table = (form: string) => ['ID,Aa,Bb', ...numbers.map((number) => `${number},${form},mu`)].join(' / ')

test('every problem is listed', async () => {
  expect((await problemsOf((await lexicon()).project))[0]!.problems).toHaveLength(count)
})

test('every unassigned form is listed', async () => {
  const { project, edit } = await lexicon()
  await edit({ kind: 'moveMembers', members: numbers, to: null })
  expect(await project.read((sql) => looseForms(sql, { search: '' }))).toHaveLength(count)
})

test('every change that a profile would make is listed', async () => {
  const { project } = await lexicon()
  const { changes } = await project.read((sql) => tryProfile(sql, 2, [{ grapheme: 'ng', output: 'ŋ' }]))
  expect(changes).toHaveLength(count)
})

test('every notice of an import is listed', async () => {
  expect(previewOf(await read(table('k\u200Ba'))).notices.length).toBeGreaterThanOrEqual(count)
})

test('every form that an import would change is listed', async () => {
  const { examples } = await bring(await started(table('ka')), table('ga'))
  expect(examples.filter(({ kind }) => kind === 'changed')).toHaveLength(count)
})

test('every set that an import would add is listed', async () => {
  const { examples } = await bring(await started('ID,Aa,Bb / x,ta,tu'), table('ga'), 'more.csv', {
    kind: 'add',
  })
  expect(examples.length).toBeGreaterThanOrEqual(count)
})

test('the set picker has an exact gloss first, then a sense, a word, and any other match', async () => {
  const rows = [
    'heart | | ta',
    'x | | ear',
    'ear wax | | ta',
    'hear; ear | | ta',
    'Ear | | ta',
    'ear | | ta',
    'eye | | ta',
  ]
  const { project } = await lexiconOf(rows)
  expect(await project.read((sql) => findSets(sql, 'ear'))).toEqual([6, 5, 4, 3, 1, 2])
  expect(await project.read((sql) => findSets(sql, ''))).toEqual([1, 2, 3, 4, 5, 6, 7])
})
