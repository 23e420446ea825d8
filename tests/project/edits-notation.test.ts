import { expect, test } from 'vitest'
import { joinCell } from '../../src/core/lexicon/typing.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { lexiconOf } from './edits-fixture.ts'

const typing = (set: number, column: number, text: string) => ({
  kind: 'setCells' as const,
  cells: [{ set, column, text }],
})

test('a gloss, a note and a doubt are typed with their form, in one step', async () => {
  const { edit, member, sets, project } = await lexiconOf(['one | | ta |'])
  const before = await sets()
  await edit(typing(1, 3, "kampu? 'village' (pl.)"))
  expect(await member(2)).toMatchObject({
    doubtful: true,
    form: { text: 'kampu', segments: [...'kampu'], gloss: 'village', note: 'pl.' },
  })
  await project.undo()
  expect(await sets()).toEqual(before)
})

test('what is typed beside a stored form is added to what it has', async () => {
  const { edit, member } = await lexiconOf(['one | | ta |'], ({ forms }) => (forms[0]!.note = 'old'))
  await edit(typing(1, 2, 'ta (rare) {loan}'))
  await edit({ kind: 'changeForm', form: 1, text: "da? 'one' (rare)" })
  expect(await member(1)).toMatchObject({
    doubtful: true,
    form: { text: 'da', gloss: 'one', note: 'old; rare', loan: true },
  })
})

test('a stored form that looks like notation stays as it is', async () => {
  const { edit, rows, member } = await lexiconOf(['one | | ka?; a, b |'])
  const copied = joinCell(['ka?', 'a, b'])
  await edit(typing(1, 2, 'ka?; a, b'))
  await edit(typing(1, 2, `${copied}; ko`))
  await edit(typing(1, 3, copied))
  await edit({ kind: 'changeForm', form: 2, text: 'a, c' })
  expect(await rows()).toEqual(['one | | ka?; a, c; ko | ka?; a, b'])
  expect(await member(1)).toMatchObject({ doubtful: false, form: { segments: ['k', 'a', '?'] } })
})

test('a sign is read as in the forms that the language has', async () => {
  const { edit, member } = await lexiconOf(
    ['one | | ma?a | pa', 'two | | |'],
    ({ forms }) => (forms[0]!.segments = [...'maʔa']),
  )
  await edit(typing(2, 2, '?ali'))
  await edit(typing(2, 3, '?ali'))
  expect(await member(3)).toMatchObject({ doubtful: false, form: { text: '?ali', segments: [...'ʔali'] } })
  expect(await member(4)).toMatchObject({ doubtful: true, form: { text: 'ali' } })
})

test('a pasted placeholder is reported', async () => {
  const { edit, rows } = await lexiconOf(['one | | ta |'])
  expect((await edit(typing(1, 3, '#REF!'))).notice).toContain('“#REF!” holds no form')
  expect(await rows()).toEqual(['one | | ta |'])
})

test('an incomplete protoform is neither learned nor scored, and both stems of a word are evidence', async () => {
  const { edit, project } = await lexiconOf(['bad | *dus... | dus | dys', 'foot | *ped | | pod'])
  await edit(typing(2, 2, 'pēs, pedis'))
  const [bad, foot] = (await corpusOf(project, project.node)).sets
  expect(bad).toMatchObject({ protoform: null, gold: null })
  expect(foot!.reflexes.map(({ segments }) => segments.join(''))).toEqual(['pēs', 'pedis', 'pod'])
})
