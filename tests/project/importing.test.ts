import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { wideTable } from '../../src/main/formats/wide/write.ts'
import { diffReading } from '../../src/main/operations/import/importing.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { draftFor, tryProfile } from '../../src/main/project/profiles.ts'
import type { Project } from '../../src/main/project/project.ts'
import { contentOf } from '../support/projects.ts'
import { bring, edit, header, read, rowsOf, started, wordlist, words } from './importing-support.ts'
import { fuzzed } from '../support/fuzz.ts'

describe('a corrected source', () => {
  test('is matched by content when its row numbers shift', async () => {
    const project = await started(words)
    await edit(project, `UPDATE sets SET note = 'check' WHERE gloss = 'eye'`)
    const corrected = `${header} / ear,,talina,tarina / hand,*lima,lima,rima / eye,*mata,mata,makka / fish,,ika,iga`
    const preview = await diffReading(project, 'words.csv', await read(corrected), 'closest')
    expect(await rowsOf(project)).toContain('4 two *dua lua rua')
    const { said, examples } = await bring(project, corrected, 'words.csv', 'closest')
    expect(examples).toEqual(preview.examples)
    expect(said).toBe('1 set and 2 forms added, 1 form changed, 1 set and 3 forms removed')
    expect(examples).toContainEqual({ kind: 'changed', place: '2 ‘eye’, Bb', before: 'maka', after: 'makka' })
    expect(await rowsOf(project)).toEqual([
      '1 hand *lima lima rima',
      '2 eye *mata mata makka',
      '3 fish ika iga',
      '4 ear talina tarina',
    ])
    expect((await contentOf(project)).sets[1]!.note).toBe('check')
  })

  test('leaves the linguist’s edits, deletions, notes and protoforms', async () => {
    const project = await started(words)
    await edit(project, `UPDATE transcripts SET text = 'liima' WHERE text = 'lima'`)
    await edit(
      project,
      `UPDATE forms SET note = 'heard once' WHERE id = (SELECT id FROM entries WHERE text = 'maka')`,
    )
    await applyEdit(project, { kind: 'accept', set: 3, segments: ['i', 'k', 'a'] })
    const { said, examples } = await bring(
      project,
      `${header} / hand,*lima,limma,rima / eye,*mata,mata, / two,*dua,lua,rua`,
      'words.csv',
      'closest',
    )
    expect(said).toBe('1 set and 1 form kept though the file lacks them, 1 form left as you edited it')
    expect(examples[0]).toEqual({ kind: 'conflict', place: '1 ‘hand’, Aa', before: 'liima', after: 'limma' })
    expect(await rowsOf(project)).toEqual([
      '1 hand *lima liima rima',
      '2 eye *mata mata maka',
      '3 fish ika ika iga',
      '4 two *dua lua rua',
    ])
  })

  test('moves a form with its note and its flags', async () => {
    const project = await started(wordlist)
    await edit(project, `UPDATE forms SET note = 'mine' WHERE code = '5'`)
    await edit(project, `UPDATE memberships SET doubtful = 1 WHERE set_id = 2 AND form_id = 4`)
    const { said } = await bring(project, wordlist.replace('maka,2', 'maka,3'), 'second.csv')
    expect(said).toBe('1 form moved')
    const { sets, forms } = await contentOf(project)
    expect(
      sets[2]!.members.map(({ form, doubtful }) => [forms[form]!.text, forms[form]!.note, doubtful]),
    ).toEqual([
      ['mato', 'mine', undefined],
      ['maka', undefined, true],
    ])
  })

  test('follows a language that the linguist renamed', async () => {
    const project = await started(words)
    await edit(project, `UPDATE languages SET name = 'Alpha' WHERE name = 'Aa'`)
    await bring(project, `${words} / ear,,talina,`)
    expect((await contentOf(project)).languages.map(({ name }) => name)).toEqual(['Proto', 'Alpha', 'Bb'])
  })
})

describe('another source', () => {
  test('that numbers its sets from 1 gets sets and codes of its own', async () => {
    const project = await started(wordlist)
    await bring(project, 'ID,DOCULECT,CONCEPT,FORM,COGID / 1,Aa,sun,la,1 / 2,Bb,sun,ra,1')
    expect(await rowsOf(project)).toEqual([
      '1 hand lima rima',
      '2 eye mata maka',
      '3 eye mato',
      '1-2 sun la ra',
    ])
  })

  test('that merely overlaps deletes and changes nothing', async () => {
    const project = await started(words)
    const { said } = await bring(
      project,
      `${header} / hand,*lima,lima,rima / eye,*mata,mata,maga / sun,,la,ra`,
      'more.csv',
    )
    expect(said).toBe('1 set and 3 forms added')
    expect(await rowsOf(project)).toContain('2 eye *mata mata maka maga')
  })

  test('of the same name in another folder deletes nothing', async () => {
    const project = await started(words)
    const { said } = await bring(
      project,
      `${header} / hand,*lima,lima,rima / eye,*mata,mata,maka`,
      'other/words.csv',
    )
    expect(said).toBe('2 sets kept though the file lacks them')
  })

  test('of new languages joins the sets whose IDs it shares, unless told not to', async () => {
    const more = 'ID,DOCULECT,CONCEPT,FORM,COGID / 1,Dd,hand,nima,1 / 2,Dd,eye,mada,2'
    const project = await started(wordlist)
    await bring(project, more, 'more.csv')
    expect(await rowsOf(project)).toEqual(['1 hand lima rima nima', '2 eye mata maka mada', '3 eye mato'])
    await project.undo()
    expect((await bring(project, more, 'more.csv', { kind: 'add' })).said).toBe('2 sets and 2 forms added')
  })

  test('that is a wide export of partial cognates leaves the whole words', async () => {
    const project = await started(
      'DOCULECT,CONCEPT,TOKENS,COGIDS / Aa,tear,m a + w a i,1 2 / Bb,eye,m a,1 / Bb,water,v a i,2',
    )
    const exported = wideTable(await contentOf(project)).rows.map((row) => row.join(','))
    expect((await bring(project, exported.join(' / '), 'lexicon.csv')).said).toBe('')
  })

  test.each([words, wordlist])('that is an edited export updates the project', async (table) => {
    const project = await started(table)
    const exported = wideTable(await contentOf(project))
      .rows.map((row) => row.join(','))
      .join(' / ')
    await edit(project, `UPDATE transcripts SET text = 'riima' WHERE text = 'rima'`)
    const { said } = await bring(project, exported.replace('maka', 'makka'), 'lexicon.csv')
    expect(said).toBe('1 form changed, 1 form left as you edited it')
    expect((await rowsOf(project)).slice(0, 2).join()).toMatch(/riima,.* makka$/)
  })
})

test('any version imports once, ends as a fresh import would, and undoes exactly', async () => {
  const cell = fc.constantFrom('', 'pa', 'ta', 'ka', 'mi', 'nu', 'pa;so')
  const row = fc.tuple(
    fc.constantFrom('', 'hand', 'eye', 'sun', 'two'),
    fc.constantFrom('pa', 'li', 'wo'),
    cell,
    cell,
  )
  const wide = fc.array(row, { minLength: 1, maxLength: 7 }).map((rows) => [header, ...rows].join(' / '))
  const entry = fc.tuple(
    fc.constantFrom('Aa', 'Bb'),
    fc.constantFrom('hand', 'eye'),
    fc.constantFrom('pa', 'ta', 'ka'),
    fc.nat(4),
  )
  const long = fc
    .array(entry, { minLength: 1, maxLength: 8 })
    .map((rows) => ['DOCULECT,CONCEPT,FORM,COGID', ...rows].join(' / '))
  const content = async (project: Project) => {
    const { sets, forms } = await contentOf(project)
    const texts = (some: { text: string }[]) =>
      some
        .map(({ text }) => text)
        .sort()
        .join()
    return [texts(forms), ...sets.map(({ members }) => texts(members.map(({ form }) => forms[form]!))).sort()]
  }
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.tuple(wide, wide), fc.tuple(long, long)),
      fc.boolean(),
      async ([first, second], isUpdate) => {
        fc.pre(first !== second)
        const project = await started(first)
        const before = await contentOf(project)
        await bring(
          project,
          second,
          'words.csv',
          isUpdate ? { kind: 'update', earlier: 1, remove: true, clear: true } : undefined,
        )
        const after = await contentOf(project)
        if (isUpdate) expect(await content(project)).toEqual(await content(await started(second)))
        expect((await bring(project, second)).said).not.toMatch(/added|changed|moved|\d \w+ cleared/)
        expect(await contentOf(project)).toEqual(after)
        await project.undo()
        expect(await contentOf(project)).toEqual(before)
      },
    ),
    { seed: 7, numRuns: fuzzed(40) },
  )
})

test('a profile segments present and later forms, keeps their text, and undoes', async () => {
  const project = await started('Gloss,Aa,Bb / ear,taringa,talina / sky,rangi,lani')
  const rules = [
    ...(await project.read((sql) => draftFor(sql, 1))).filter(({ grapheme }) => grapheme !== 'r'),
    { grapheme: 'ng', output: 'ŋ' },
  ]
  const trial = await project.read((sql) => tryProfile(sql, 1, rules))
  expect(trial.unknown).toEqual([{ grapheme: 'r', count: 2, examples: ['taringa', 'rangi'] }])
  expect((await applyEdit(project, { kind: 'setProfile', language: 1, rules })).changed).toBe(2)
  const forms = async () =>
    (await contentOf(project)).forms
      .filter(({ language }) => language === 0)
      .map(({ text, segments }) => `${text}: ${segments.join(' ')}`)
  await bring(project, 'Gloss,Aa,Bb / ear,taringa,talina / sky,rangii,lani / tooth,ngi,ni')
  expect(await forms()).toEqual(['taringa: t a r i ŋ a', 'rangii: r a ŋ i i', 'ngi: ŋ i'])
  await project.undo()
  await project.undo()
  expect((await forms())[0]).toMatch(/^taringa: t a r i n [gɡ] a$/)
})

test('a profile leaves corrected segments, unless it is told to replace them', async () => {
  const project = await started('Gloss,Aa,Bb / ear,taringa,talina / sky,rangi,lani')
  await edit(project, `UPDATE transcripts SET segments = 'r an g i' WHERE text = 'rangi'`)
  const rules = (output: string) => [{ grapheme: 'ng', output }]
  const rangi = async () => (await contentOf(project)).forms[2]!.segments.join(' ')
  expect(await project.read((sql) => tryProfile(sql, 1, rules('ŋ')))).toMatchObject({
    given: 1,
    changes: [expect.anything()],
  })
  expect([
    (await applyEdit(project, { kind: 'setProfile', language: 1, rules: rules('ŋ') })).changed,
    (await applyEdit(project, { kind: 'setProfile', language: 1, rules: rules('ɲ') })).changed,
  ]).toEqual([1, 1])
  expect(await rangi()).toBe('r an g i')
  await applyEdit(project, { kind: 'setProfile', language: 1, rules: rules('ɲ'), replacesGiven: true })
  expect(await rangi()).toBe('r a ɲ i')
})
