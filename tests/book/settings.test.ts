import { expect, test } from 'vitest'
import { suggestAbbreviations } from '../../src/core/family/abbreviations.ts'
import { defaultBookSettings, readAlphabet } from '../../src/core/book/settings.ts'
import { bookNodeOf, bookSettingsOf } from '../../src/main/project/book/settings.ts'
import type { Project } from '../../src/main/project/project.ts'
import type { BookChange } from '../../src/shared/book/change.ts'
import { change, cloneOf, merge, waiting } from '../merging/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'

const [west, east] = [2, 3]
const toy = async () => (await lexiconOf(['night | *nokte | notte | noche'])).project
const set = (project: Project, asked: BookChange) => change(project, { kind: 'changeBook', change: asked })
const settings = (project: Project) => project.read(bookSettingsOf)

test('a change keeps what it does not name, and is undone as one step', async () => {
  const project = await toy()
  expect(await settings(project)).toEqual(defaultBookSettings)
  expect((await set(project, { title: 'yes' })).label).toBe('Change the book’s title')
  await set(project, { sections: { tree: false }, include: { bare: false, rejected: true }, columns: 2 })
  expect(await settings(project)).toEqual({
    ...defaultBookSettings,
    title: 'yes',
    sections: { ...defaultBookSettings.sections, tree: false },
    include: ['accepted', 'draft', 'superseded', 'rejected', 'deferred'],
    columns: 2,
  })
  await project.undo()
  expect(await settings(project)).toEqual({ ...defaultBookSettings, title: 'yes' })
})

test('an abbreviation and the node follow a renamed language, and go with a deleted one', async () => {
  const project = await toy()
  const { created: inner } = await change(project, { kind: 'groupLanguages', languages: [west], name: 'In' })
  await expect(set(project, { node: east })).rejects.toThrow('East is not a node of the tree.')
  await set(project, { node: inner, abbreviations: [{ language: inner!, text: ' PI ' }] })
  await change(project, { kind: 'renameLanguage', language: inner, name: 'Inner' })
  expect(await settings(project)).toMatchObject({ node: 'Inner', abbreviations: { Inner: 'PI' } })
  expect((await project.read(bookNodeOf)).proto).toBe(inner)
  await change(project, { kind: 'removeLanguage', language: inner })
  expect(await settings(project)).toEqual(defaultBookSettings)
  expect((await project.read(bookNodeOf)).proto).toBe(1)
  await project.undo()
  expect((await settings(project)).node).toBe('Inner')
})

test('two copies merge setting by setting, and ask only about what both changed', async () => {
  const project = await toy()
  const [a, b] = [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
  await set(a, { title: 'Ours', sections: { key: false }, abbreviations: [{ language: west, text: 'W' }] })
  await set(b, { title: 'Theirs', authors: 'B', sections: { tree: false } })
  await set(b, { abbreviations: [{ language: east, text: 'E' }] })
  await change(a, { kind: 'removeLanguage', language: east })
  await merge(a, b)
  const merged = await settings(a)
  expect(merged).toMatchObject({ authors: 'B', sections: { key: false, tree: false, laws: true } })
  expect(merged.abbreviations).toEqual({ West: 'W' })
  expect(
    (await waiting(a)).map(({ place, subject, options }) => [
      place,
      subject,
      options.map(({ text }) => text).sort(),
    ]),
  ).toEqual([['title', 'setting of the book', ['Ours', 'Theirs']]])
})

test('two introductions can both be kept', async () => {
  const project = await toy()
  const [a, b] = [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
  await set(a, { introduction: 'Ours.' })
  await set(b, { introduction: 'Theirs.' })
  await merge(a, b)
  await change(a, { kind: 'settle', disagreements: [(await waiting(a))[0].id], choice: 'both' })
  expect((await settings(a)).introduction.split('\n').sort()).toEqual(['Ours.', 'Theirs.'])
})

test('suggested abbreviations differ from each other, from those given and from every name', () => {
  const names = [
    'Proto-Chuukic',
    'Pulo Annian',
    'Puluwatese',
    'Pulap',
    'Mok',
    'Mokilese',
    'Yap',
    'Marshallese',
  ]
  expect(Object.fromEntries(suggestAbbreviations(names, { Marshallese: 'pchu' }))).toEqual({
    'Proto-Chuukic': 'PChuu',
    'Pulo Annian': 'PuAn',
    Puluwatese: 'Pulu',
    Pulap: 'Pula',
    Mokilese: 'Moki',
  })
})

test('an alphabet has digraphs, and spellings that are filed together', () => {
  expect(readAlphabet(' a = a\u0304, b  ch\nʻ=ʼ ')).toEqual([['a', 'ā'], ['b'], ['ch'], ['ʻ', 'ʼ']])
})
