import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { spellAffix } from '../../src/core/morphology/affixes.ts'
import { exportLift } from '../../src/main/operations/export/lift.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { entryViews, findEntries } from '../../src/main/project/entries/search.ts'
import type { Project } from '../../src/main/project/project.ts'
import { affixesOf } from '../../src/main/project/queries/affixes.ts'
import { looseForms } from '../../src/main/project/queries/forms.ts'
import { wordlistOf } from '../../src/main/project/queries/wordlist.ts'
import type { EntryQuery } from '../../src/shared/entries/contract.ts'
import { describeDiff } from '../../src/shared/import/merging.ts'
import { folderWith } from '../formats/support.ts'
import { started } from '../project/importing-support.ts'
import { entry, form, guid, lift, readAs, sfm } from './support.ts'

const sets = 'Gloss,Proto,East,West / hand,*lima,lima,rima / eye,*mata,,maka'
const east = 2
const suffix = '<trait name="morph-type" value="suffix"/>'
const words = [
  entry(1, 'mata', 'face'),
  entry(2, 'ngalu', 'wave'),
  entry(3, 'lima', 'arm; hand'),
  entry(4, '-ki', 'PL', suffix),
  entry(5, '-ki', 'LOC', suffix),
]

async function add(project: Project, text: string, name = 'east.lift') {
  return describeDiff(await addReading(project, name, await readAs(name, text))).join(', ')
}

async function withDictionary() {
  const project = await started(sets)
  await add(project, lift(...words))
  return project
}

async function find(project: Project, search: string, more: Partial<EntryQuery> = {}) {
  const { ids } = await project.read(findEntries, {
    language: east,
    search,
    within: 'any',
    show: 'all',
    ...more,
  })
  const views = await project.read(entryViews, [...ids])
  return [...ids].map((id) => views.find((view) => view.id === id)!)
}
const texts = async (...query: Parameters<typeof find>) => (await find(...query)).map(({ text }) => text)
const affixes = async (project: Project) =>
  (await project.read(affixesOf)).map((affix) => `${spellAffix(affix)} ${affix.gloss}`)

test('entries stay out of the queues until they have a set or a concept', async () => {
  const project = await withDictionary()
  const queued = async () => (await project.read(wordlistOf)).forms.map(({ text }) => text)
  expect(await queued()).toEqual(['lima', 'rima', 'maka'])
  expect(await project.read(looseForms, { search: '' })).toEqual([])
  await applyEdit(project, { kind: 'changeForm', form: (await find(project, 'wave'))[0]!.id, concept: 'sea' })
  await applyEdit(project, { kind: 'addMembers', forms: [(await find(project, 'face'))[0]!.id], set: 2 })
  expect(await queued()).toEqual(['lima', 'rima', 'maka', 'mata', 'ngalu'])
})

test('affixes are listed once, go with an undo, and stay away once removed', async () => {
  const project = await withDictionary()
  expect(await affixes(project)).toEqual(['-ki PL; LOC'])
  await project.undo()
  expect(await affixes(project)).toEqual([])
  await project.redo()
  await applyEdit(project, { kind: 'removeAffix', affix: 1 })
  await add(project, lift(...words, entry(6, 'ika', 'fish')))
  expect(await affixes(project)).toEqual([])
})

test('a later version merges by guid, whatever has changed, and keeps the sets', async () => {
  const project = await withDictionary()
  await applyEdit(project, { kind: 'addMembers', forms: [(await find(project, 'face'))[0]!.id], set: 2 })
  expect(await add(project, lift(...words))).toBe('')
  const later = lift(entry(7, 'peau', 'wave'), entry(1, 'maata', 'brow'), ...words.slice(2))
  expect(await add(project, later, 'east 2031.lift')).toBe(
    '1 form added, 1 form changed, 1 form kept though the file lacks it',
  )
  expect(await find(project, 'brow')).toMatchObject([
    { text: 'maata', senses: [{ gloss: 'brow' }], sets: [{ gloss: 'eye' }] },
  ])
})

test('a later Toolbox file merges by headword and meaning', async () => {
  const project = await started(sets)
  await add(
    project,
    sfm('%lx ba / %ge dog / %lx ba / %ge go / %lx tok / %ge cut / %lx wai / %ge water'),
    'east.sfm',
  )
  await add(
    project,
    sfm('%lx ba / %ge two / %lx ba / %ge dog / %lx ba / %ge go / %lx tok / %ge chop / %lx waai / %ge water'),
    'east.sfm',
  )
  const found = await find(project, '', { show: 'inNoSet' })
  expect(found.map(({ text, gloss }) => `${text} ${gloss}`)).toEqual([
    'ba dog',
    'ba go',
    'ba two',
    'tok chop',
    'waai water',
  ])
})

test('another marker for the headword retypes the entries, and another dictionary adds its own', async () => {
  const project = await started(sets)
  const text = sfm('%lx ngalu / %ph ŋalu / %ge wave / %lx way / %ph waj / %ge water')
  await add(project, text, 'east.sfm')
  const phonetic = await readAs('east.sfm', text, { language: 'East', headword: 'ph' })
  expect(describeDiff(await addReading(project, 'east.sfm', phonetic))).toEqual(['2 forms changed'])
  const other = sfm('%lx way / %ge river / %lx ika / %ge fish / %lx manu / %ge bird')
  expect(await add(project, other, 'older.sfm')).toBe('3 forms added')
})

test('a spreadsheet whose columns have moved changes nothing', async () => {
  const project = await started(sets)
  await add(project, 'Headword,POS,Gloss,Definition\nmata,n,face,the front\n', 'east.csv')
  expect(await add(project, 'Definition,Gloss,Headword,POS\nthe front,face,mata,n\n', 'east.csv')).toBe('')
})

test('the profile of the language gives the segments', async () => {
  const project = await started(sets)
  const rules = [{ grapheme: 'ng', output: 'ŋ' }]
  await project.write('Profile', (sql) =>
    sql.run(
      'INSERT INTO profiles (language_id, transcription_id, rules) VALUES (?, 1, ?)',
      east,
      JSON.stringify(rules),
    ),
  )
  await add(project, lift(entry(1, 'ngalu', 'wave'), entry(2, '-nga', 'NMLZ', suffix)))
  expect((await find(project, 'wave'))[0]!.segments).toEqual(['ŋ', 'a', 'l', 'u'])
  expect(await affixes(project)).toEqual(['-ŋa NMLZ'])
})

test('a language is searched by form, gloss and segments', async () => {
  const project = await withDictionary()
  expect(await texts(project, '')).toEqual(['-ki', '-ki', 'lima', 'lima', 'mata', 'ngalu'])
  expect(await texts(project, 'MÁ', { within: 'form' })).toEqual(['mata', 'lima', 'lima'])
  expect(await texts(project, 'han')).toEqual(['lima', 'lima'])
  expect(await texts(project, 'and')).toEqual([])
  expect(await texts(project, 'aCV#', { within: 'segments' })).toEqual(['mata', 'ngalu'])
  expect(await texts(project, '', { show: 'inSets' })).toEqual(['lima'])
})

test('the export has each etymology, and comes back unchanged', async () => {
  const project = await started(sets)
  const odd = entry(6, 'a&amp;b', '&lt;x&gt; "y"')
    .replaceAll('lexical-unit', 'citation')
    .replace('</sense>', `<subsense id="t">${form('en', 'z', 'gloss')}</subsense></sense>`)
  await add(project, lift(...words, odd))
  await applyEdit(project, { kind: 'addMembers', forms: [(await find(project, 'face'))[0]!.id], set: 2 })
  await applyEdit(project, {
    kind: 'changeForm',
    form: (await find(project, 'wave'))[0]!.id,
    donor: 'Tongan',
    sourceForm: 'ngalu',
  })
  const path = join(folderWith(), 'out.lift')
  expect((await exportLift(project, { path }, { language: 'east' }))[0]).toBe(
    'Entries: 6. With an etymology: 3.',
  )
  const text = readFileSync(path, 'utf8')
  expect(text).toContain(
    `<etymology type="proto" source="Proto">${form('xx', '*mata')}${form('en', 'eye', 'gloss')}`,
  )
  const [before, after] = [await readAs('a.lift', lift(...words, odd)), await readAs('a.lift', text)]
  const core = ({ dataset }: typeof before) =>
    dataset.forms.map(({ code, text, senses, extra }) => [code, text, senses, extra?.['Headword field']])
  expect(core(after)).toEqual(core(before))
  expect(
    after.dataset.forms.flatMap(({ code, extra }) => (extra?.Etymology ? [[code, extra.Etymology]] : [])),
  ).toEqual([
    [guid(1), 'Proto *mata ‘eye’ (Compare West maka.)'],
    [guid(2), 'Tongan ngalu'],
    [guid(3), 'Proto *lima ‘hand’ (Compare West rima.)'],
  ])
  await expect(exportLift(project, { path }, { language: 'North' })).rejects.toThrow(
    /The languages are: Proto, East, West/,
  )
})

test('a word of the wordlist gives its etymology to the entry that words its meaning otherwise', async () => {
  const project = await started(sets)
  await add(project, lift(entry(1, 'lima', 'five'), entry(2, 'lima', 'the hand and forearm')))
  const path = join(folderWith(), 'out.lift')
  await exportLift(project, { path }, { language: 'East' })
  const { forms } = (await readAs('a.lift', readFileSync(path, 'utf8'))).dataset
  expect(forms.map(({ code, extra }) => [code, extra?.Etymology])).toEqual([
    [guid(1), undefined],
    [guid(2), 'Proto *lima ‘hand’ (Compare West rima.)'],
  ])
})

test('a changed gloss is listed once, under its headword', async () => {
  const later = await readAs('east.lift', lift(entry(1, 'mata', 'brow'), ...words.slice(1)))
  expect((await addReading(await withDictionary(), 'east.lift', later)).examples).toEqual([
    { kind: 'changed', place: 'The entry mata, East, gloss', before: 'face', after: 'brow' },
  ])
})
