import { describe, expect, test } from 'vitest'
import { previewReplacement } from '../../src/main/project/edits/replace.ts'
import { goToStep } from '../../src/main/project/edits/travel.ts'
import { setDetails } from '../../src/main/project/queries/details.ts'
import { looseForms } from '../../src/main/project/queries/forms.ts'
import { historyOf } from '../../src/main/project/queries/steps.ts'
import { countsOf, languagesOf } from '../../src/main/project/queries/summary.ts'
import type { Replacement } from '../../src/shared/lexicon/edits.ts'
import { lexiconOf } from './edits-fixture.ts'

const pair = ['night | *nokte | notte | noapte', 'evening | *nokti | nuit |']

describe('cells', () => {
  test('a retyped form keeps its note and gets new segments', async () => {
    const { edit, member } = await lexiconOf(pair)
    await edit({ kind: 'changeForm', form: 2, note: 'heard twice', source: 'Field notes 1: 12' })
    const { label } = await edit({ kind: 'setCells', cells: [{ set: 1, column: 2, text: 'not͡ʃe' }] })
    expect(label).toBe('Edit West in ‘night’')
    expect((await member(2))?.form).toMatchObject({
      segments: ['n', 'o', 't͡ʃ', 'e'],
      note: 'heard twice',
      source: 'Field notes 1: 12',
    })
  })

  test('a block pasted past the end adds sets, in one step', async () => {
    const { project, edit, rows, sets } = await lexiconOf(pair)
    const row = (gloss: string, text: string) => [
      { column: 'code' as const, text: '' },
      { column: 'gloss' as const, text: gloss },
      { column: 3, text },
    ]
    await edit({
      kind: 'setCells',
      cells: [{ set: 2, column: 3, text: 'sara' }],
      newSets: [row('milk', 'lapte'), row('eight', 'opt; optu')],
    })
    expect((await rows()).slice(1)).toEqual([
      'evening | *nokti | nuit | sara',
      'milk | | | lapte',
      'eight | | | opt; optu',
    ])
    expect((await sets()).map(({ code }) => code)).toEqual(['1', '2', '3', '4'])
    await project.undo()
    expect(await rows()).toEqual(pair)
  })

  test.each([
    ['-', ''],
    ['n/a', ''],
    ['ø', 'ø'],
    ['ka\nko (a; b)', 'ka; ko'],
  ])('%j is read as %j', async (text, expected) => {
    const { edit, sets } = await lexiconOf(['one | | ta |'])
    await edit({ kind: 'setCells', cells: [{ set: 1, column: 2, text }] })
    expect((await sets())[0]?.members.map(({ form }) => form.text).join('; ')).toBe(expected)
  })

  test('one overlong form refuses the whole edit', async () => {
    const { edit, rows } = await lexiconOf(pair)
    const cells = [
      { set: 1, column: 2, text: 'a' },
      { set: 2, column: 2, text: 'a'.repeat(501) },
    ]
    await expect(edit({ kind: 'setCells', cells })).rejects.toThrow('500 characters')
    expect(await rows()).toEqual(pair)
  })
})

describe('sets', () => {
  test('a merge joins glosses, notes and kept columns, and the surviving set keeps its preferred forms', async () => {
    const { project, edit, rows, sets } = await lexiconOf(pair, ({ sets }) => {
      Object.assign(sets[0]!, { note: 'first', part: 'test', extra: { Page: '3', Field: 'time' } })
      Object.assign(sets[1]!, { note: 'second', extra: { Page: '9' } })
    })
    await edit({ kind: 'mergeSets', into: 2, sets: [1] })
    expect(await rows()).toEqual(['evening; night | *nokti; *nokte | nuit; notte | noapte'])
    expect(await sets()).toMatchObject([{ code: '2', note: 'second\nfirst', part: 'test' }])
    expect((await project.read((sql) => setDetails(sql, 2))).extra).toEqual({ Page: '9; 3', Field: 'time' })
  })

  test('a merge keeps one of two forms that are alike in everything, and both if one has a note', async () => {
    const { edit, rows } = await lexiconOf(['two | *duo | due | doi', 'two | *duo | due | doi'])
    await edit({ kind: 'changeForm', form: 6, note: 'masculine' })
    await edit({ kind: 'mergeSets', into: 1, sets: [2] })
    expect(await rows()).toEqual(['two | *duo | due | doi; doi'])
  })

  test('a split hands on the note and the part, and members keep their marks', async () => {
    const { edit, rows, sets } = await lexiconOf(pair, ({ sets }) =>
      Object.assign(sets[0]!, { note: 'two roots?', part: 'dev' }),
    )
    await edit({ kind: 'changeMember', member: 3, doubtful: true, exception: 'analogy' })
    expect(await edit({ kind: 'splitSet', set: 1, members: [3] })).toMatchObject({ created: 3 })
    expect(await rows()).toEqual(['night | *nokte | notte |', pair[1], 'night | | | noapte'])
    expect((await sets())[2]).toMatchObject({
      code: '3',
      note: 'two roots?',
      part: 'dev',
      members: [{ doubtful: true, exception: 'analogy' }],
    })
  })

  test('a form taken out of its set waits with its note and a gloss, and can found a new set', async () => {
    const { project, edit, rows } = await lexiconOf(pair)
    await edit({ kind: 'changeForm', form: 5, gloss: 'dusk', note: 'rare' })
    await edit({ kind: 'moveMembers', members: [5, 3], to: null })
    const loose = (search: string) => project.read((sql) => looseForms(sql, { search }))
    expect(await loose('')).toMatchObject([
      { text: 'nuit', gloss: 'dusk', note: 'rare' },
      { text: 'noapte', gloss: 'night' },
    ])
    expect(await loose('DUSK')).toHaveLength(1)
    await edit({ kind: 'addMembers', forms: [5, 3], set: null })
    expect((await rows())[2]).toBe('dusk; night | | nuit | noapte')
    expect(await loose('')).toEqual([])
  })

  test('a compound is in one set for each morpheme, and outlives either', async () => {
    const { project, edit, rows } = await lexiconOf(['eye | | mik-ti |', 'water | | ti |'])
    await edit({ kind: 'changeMember', member: 1, morpheme: 0 })
    await edit({ kind: 'addMembers', forms: [1], set: 2 })
    await edit({ kind: 'changeMember', member: 3, morpheme: 1 })
    await expect(edit({ kind: 'changeMember', member: 3, morpheme: 2 })).rejects.toThrow(
      'mik-ti has no morpheme 3',
    )
    const { members } = await project.read((sql) => setDetails(sql, 1))
    expect(members[1]?.elsewhere).toEqual([{ id: 2, code: '2', gloss: 'water', morpheme: 1, spans: null }])
    await edit({ kind: 'removeSets', sets: [1] })
    expect(await rows()).toEqual(['water | | ti; mik-ti |'])
  })

  test('of rival protoforms the preferred one comes first, even if it was a draft', async () => {
    const { edit, rows } = await lexiconOf(pair)
    await edit({ kind: 'addForm', set: 1, language: 1, text: '*nokʷt' })
    await edit({ kind: 'changeMember', member: 6, status: 'draft' })
    expect((await rows())[0]).toContain('*nokte; *nokʷt')
    await edit({ kind: 'preferMember', member: 6 })
    expect((await rows())[0]).toContain('*nokʷt; *nokte')
  })

  test('segments cut by hand leave the text as typed, and can be reset', async () => {
    const { edit, member } = await lexiconOf(pair)
    await edit({ kind: 'changeForm', form: 3, segments: ['n', 'oa', 'p', 't', '+', 'e'] })
    expect((await member(3))?.form).toMatchObject({
      text: 'noapte',
      segments: ['n', 'oa', 'p', 't', '+', 'e'],
      origin: 'imported',
    })
    await edit({ kind: 'changeForm', form: 3, segments: [] })
    expect((await member(3))?.form.segments).toEqual([...'noapte'])
  })
})

describe('languages', () => {
  test('are renamed, moved and hidden, but never share a name', async () => {
    const { project, edit } = await lexiconOf(pair)
    await expect(edit({ kind: 'renameLanguage', language: 2, name: 'east' })).rejects.toThrow(
      'already a language named East',
    )
    await edit({ kind: 'renameLanguage', language: 2, name: ' WEST ' })
    await edit({ kind: 'moveLanguage', language: 3, position: 0 })
    await edit({ kind: 'hideLanguages', languages: [2], hidden: true })
    expect(await project.read(languagesOf)).toMatchObject([
      { name: 'East', hidden: false },
      { name: 'Proto' },
      { name: 'WEST', hidden: true },
    ])
  })

  test('removing the proto-language takes its forms and leaves no target', async () => {
    const { project, edit } = await lexiconOf(pair)
    await edit({ kind: 'removeLanguage', language: 1 })
    expect(project.node.proto).toBeNull()
    expect(await project.read(countsOf, project.node)).toEqual({
      languages: 2,
      forms: 3,
      sets: 2,
      setsWithProtoform: 0,
    })
  })
})

describe('replacing', () => {
  const stops = ['tat | *tat | tʰat | t͡sat', 'net | *net | net |']
  const replacement: Replacement = { find: 't', replace: 'd', within: 'forms', wholeSegments: true }

  test.each<[Partial<Replacement>, string[]]>([
    [{}, ['tat | *dad | tʰad | t͡sad', 'net | *ned | ned |']],
    [{ wholeSegments: false, within: 2 }, ['tat | *tat | dʰad | t͡sat', 'net | *net | ned |']],
    [{ sets: [2], within: 1 }, [stops[0]!, 'net | *ned | net |']],
    [{ within: 'gloss', replace: '$&' }, ['$&a$& | *tat | tʰat | t͡sat', 'ne$& | *net | net |']],
    [{ find: '.' }, stops],
  ])('%j', async (options, expected) => {
    const { edit, rows } = await lexiconOf(stops)
    await edit({ kind: 'replace', replacement: { ...replacement, ...options } })
    expect(await rows()).toEqual(expected)
  })

  test('the preview shows the changes and makes none', async () => {
    const { project, rows } = await lexiconOf(stops)
    const preview = await project.read((sql) => previewReplacement(sql, { ...replacement, within: 3 }))
    expect(preview).toEqual({
      total: 1,
      refusal: null,
      changes: [{ gloss: '1 tat', language: 3, before: 't͡sat', after: 't͡sad' }],
    })
    expect(await rows()).toEqual(stops)
  })

  test('finds a letter whether it is composed or not', async () => {
    const { edit, rows } = await lexiconOf(['hand | | m\u00E3 | ma\u0303'])
    await edit({ kind: 'replace', replacement: { ...replacement, find: '\u00E3', replace: 'an' } })
    expect(await rows()).toEqual(['hand | | man | man'])
  })

  test('keeps segments that were cut by hand', async () => {
    const { edit, member } = await lexiconOf(pair)
    await edit({ kind: 'changeForm', form: 3, segments: ['n', 'oa', 'p', 't', '+', 'e'] })
    await edit({ kind: 'replace', replacement: { ...replacement, find: 'pt', replace: 'ft' } })
    expect((await member(3))?.form).toMatchObject({
      text: 'noafte',
      segments: ['n', 'oa', 'f', 't', '+', 'e'],
    })
  })

  test('never empties a form', async () => {
    const { edit, rows } = await lexiconOf(stops)
    await expect(
      edit({ kind: 'replace', replacement: { ...replacement, find: 'net', replace: '' } }),
    ).rejects.toThrow('Nothing would be left of the form *net')
    expect(await rows()).toEqual(stops)
  })
})

test('the history goes back and forward to a step', async () => {
  const { project, edit, rows } = await lexiconOf(pair)
  await edit({ kind: 'mergeSets', into: 1, sets: [2] })
  const merged = await rows()
  await edit({ kind: 'removeLanguage', language: 3 })
  await goToStep(project, null)
  expect(await rows()).toEqual([])
  await goToStep(project, 2)
  expect(await rows()).toEqual(merged)
  expect((await project.read(historyOf)).steps).toMatchObject([
    { label: 'Remove East', undone: true },
    { label: 'Merge ‘evening’ into ‘night’', undone: false },
    { label: 'Import', undone: false },
  ])
})
