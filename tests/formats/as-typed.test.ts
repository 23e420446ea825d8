import { describe, expect, it } from 'vitest'
import { soundsOf } from '../../src/core/phonology/inventory.ts'
import { limits } from '../../src/core/limits.ts'
import { morphemes, spell } from '../../src/core/phonology/segments.ts'
import { outline, read, refusal, roundTrip, tsv } from './support.ts'

const languagesOf = async (...input: Parameters<typeof read>) =>
  (await read(...input)).dataset.languages.map(({ name }) => name)

describe('rows whose last tabs an editor trimmed', () => {
  it.each([
    ['wide', tsv('Gloss|A|B|C', 'one|pa||', 'two||ti|', 'three|ku|ko|ka')],
    ['long', tsv('ID|DOCULECT|IPA|COGID|NOTE', '1|A|pa|1|', '2|B|fa|1|rare', '3|B|ti||')],
  ])('are read as before in a %s table, with a warning', async (_, whole) => {
    const { dataset, notices } = await read(whole.replace(/\t+$/gm, ''))
    expect(dataset).toEqual((await read(whole)).dataset)
    expect(notices).toMatchObject([{ row: 2, message: expect.stringMatching(/1 more are shorter/) }])
  })

  it.each([tsv('A|B|C', 'a|b', 'a|b', 'a|b|'), 'A,B,C\na,b\na,b\na,b,c\n'])(
    'are not assumed in %j',
    async (text) => expect(await refusal(read(text))).toMatch(/row 2: this row has 2 cells/),
  )
})

describe('a column headed English', () => {
  const rows = ['1|father|*pak|pakɨ|pagɨ', '2|to see|*ia|ĩja|ĩa']
  const table = (english: string) => tsv(`No.|${english}|Proto-Tukanoan|Tukano|Desano`, ...rows)

  it('is the gloss where it resembles no language', async () => {
    const { dataset } = await read(table('English'))
    expect(dataset.sets.map(({ gloss }) => gloss)).toEqual(['father', 'to see'])
  })

  it('is queried where another column is the gloss', async () => {
    const { questions } = await read(tsv('Glosa|English|Tukano|Desano', 'ver|to see|ĩja|ĩa'))
    expect(questions![0].message).toMatch(/English was read as one of the languages/)
  })

  it('is a language beside its sisters, in IPA, beside a gloss, or if the user says so', async () => {
    for (const text of [
      tsv('English|German|Dutch', 'hand|Hand|hand', 'ten|zehn|tien'),
      tsv('English|Latin|Greek', 'fʊt|ped|pod', 'θriː|treːs|treis'),
      tsv('Meaning|English|Latin|Greek', 'foot|foot|ped|pod'),
      table('English (language)'),
    ])
      expect(await languagesOf(text)).toContain('English')
    expect(await languagesOf(table('English'), { roles: { 1: 'language' } })).toContain('English')
  })
})

describe('a lone dot among segments', () => {
  it('stays as given, is no sound, and ends no morpheme', async () => {
    const { dataset } = await read(tsv('DOCULECT|TOKENS|COGIDS', 'A|k a . t a + m i|1 2', 'B|k a|1'))
    const { segments } = dataset.forms[0]!
    expect(morphemes(segments).map(spell)).toEqual(['kata', 'mi'])
    expect([spell(segments), soundsOf(segments).join('')]).toEqual(['ka.ta-mi', 'katami'])
    expect(outline((await roundTrip(dataset, 'cldf')).dataset)).toEqual({
      1: ['A: k a . t a + m i #0', 'B: k a'],
      2: ['A: k a . t a + m i #1'],
    })
  })

  it('is no form, nor are other boundaries alone', async () => {
    const { dataset, notices } = await read(tsv('A|B', 'k a|k o', '.|t o', 't a|+ +'))
    expect(outline(dataset)).toEqual({ 1: ['A: k a', 'B: k o'], 2: ['B: t o'], 3: ['A: t a'] })
    expect(notices.map(({ kind }) => kind)).toEqual(['skipped', 'skipped'])
  })
})

it('a starred proto-language can be named without its star', async () => {
  expect((await read(tsv('Greek|*PIE', 'pod|*ped'), { proto: 'PIE' })).dataset.target).toBe(1)
})

it('a set without an ID does not take another row’s', async () => {
  const { dataset } = await read(tsv('ID|A|B', '|pa|fa', '1|ti|si', '|ku|hu'))
  expect(dataset.sets.map(({ code }) => code)).toEqual(['1-2', '1', '3'])
})

it('a language that is spelled in two ways is reported', async () => {
  const { notices } = await read(tsv('Language|Form|Cogid', 'Latin|pa|1', 'LATIN.|ti|2'))
  expect(notices).toMatchObject([{ row: 3, message: expect.stringMatching(/“LATIN.” looks like “Latin”/) }])
})

it('too many columns are refused before the cells are read', async () => {
  expect(await refusal(read(`${'a,'.repeat(limits.columns)}a\n"open`))).toMatch(/row 1.*20,000 columns/)
})

it('a given segment in two encodings is one, and one in a single encoding stays as it is', async () => {
  const { dataset, notices } = await read(tsv('A|B', 'p \u00e3|f e\u0303', 't a\u0303|s e\u0303'))
  expect(outline(dataset)[2]).toEqual(['A: t \u00e3', 'B: s e\u0303'])
  expect([dataset.forms[2]!.text, notices.length]).toEqual(['t a\u0303', 1])
})
