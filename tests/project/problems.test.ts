import { expect, test } from 'vitest'
import { membershipProblem } from '../../src/core/lexicon/problems.ts'
import type { Project } from '../../src/main/project/project.ts'
import { problemsOf } from '../../src/main/project/queries/problems.ts'
import { type Selection, sharingRules } from '../../src/main/project/sharing/copy.ts'
import { lexiconOf } from './edits-fixture.ts'

async function listed(project: Project) {
  const groups = await problemsOf(project)
  return groups.flatMap(({ kind, problems }) =>
    problems.map(({ set, language, message }) => `${kind} ${set}:${language} ${message}`),
  )
}

test('habits and a comparatist’s notation are no problems', async () => {
  const { project } = await lexiconOf([
    'a | *(s)ka-h₂ | ga:⁵⁵ | вода',
    'b | *[t,d]a | k’a˥˩ | рука',
    'c | *ˈpit入 | ma ta | оса',
  ])
  expect(await listed(project)).toEqual([])
})

test('stray characters lead to their cells', async () => {
  const { project } = await lexiconOf([
    'a | | taː | ka\u200Bt',
    'b | | paːta: | k@t',
    'c | | p\u0430ta | \u0361tsa',
  ])
  expect(await listed(project)).toEqual([
    'invisible 1:3 Has an invisible character (U+200B). Type the form again to remove it.',
    'lookAlike 2:2 Has : (U+003A) where the language mostly has ː (U+02D0).',
    'lookAlike 3:2 Has \u0430 (U+0430) where the language mostly has a (U+0061).',
    'unknown 2:3 @ (U+0040) is not an IPA symbol.',
    'unknown 3:3 A tie bar does not join two sounds.',
  ])
})

test('a segment is rare only in a language with many forms', async () => {
  const rows = Array.from(
    { length: 100 },
    (_, index) => `${index} | | ${index === 7 ? 'ʘa' : 'ta'} | ${index === 0 ? 'ʘa' : ''}`,
  )
  const { project } = await lexiconOf(rows)
  expect(await listed(project)).toEqual(['rare 8:2 No other form of the language has ʘ.'])
})

test('duplicates of forms, sets and IDs', async () => {
  const { project, edit } = await lexiconOf([
    'a | | ta; ta | ku',
    'b | | mi | mu',
    'b | | mi | mu',
    'homophone | | mi | mu',
  ])
  await edit({ kind: 'setCells', cells: [{ set: 4, column: 'code', text: '1' }] })
  expect(await listed(project)).toEqual([
    'duplicate 1:2 Is in its set more than once.',
    'duplicate 3:null Has the same gloss and forms as set 2.',
    'duplicate 4:null An earlier set has the same ID.',
  ])
})

test('an edit that outdates a morpheme or an alignment is listed until that is mended', async () => {
  const { project, edit } = await lexiconOf(['a | | mik-ti | tsi'], ({ sets }) => {
    Object.assign(sets[0]!.members[0]!, { morpheme: 1, alignment: ['t', '-', 'i'] })
    sets[0]!.members[1]!.alignment = ['t', '(', 's', ')', 'i']
  })
  expect(await listed(project)).toEqual([])
  await edit({
    kind: 'setCells',
    cells: [
      { set: 1, column: 2, text: 'mikti' },
      { set: 1, column: 3, text: 'si' },
    ],
  })
  expect(await listed(project)).toEqual([
    'morpheme 1:2 Morpheme 2 is marked as cognate, but the form has only 1.',
    'alignment 1:3 Is aligned as t ( s ) i, but its segments are s i.',
  ])
  await edit({ kind: 'changeMember', member: 1, morpheme: null })
  await edit({ kind: 'changeForm', form: 1, text: 'ti' })
  await edit({ kind: 'changeMember', member: 2, alignment: ['s', 'i'] })
  expect(await listed(project)).toEqual(['alignment 1:3 Is aligned in 2 columns, and a cognate in 3.'])
  await edit({ kind: 'changeMember', member: 2, alignment: ['-', 's', 'i'] })
  expect(await listed(project)).toEqual([])
})

test('a group of segments in an alignment is no problem, unless it spells something else', () => {
  expect(membershipProblem(['t', 'a', 'i'], {}, ['t', '-', 'a.i'])).toBeUndefined()
  expect(membershipProblem(['t', 'a.i'], {}, ['t', 'a.i'])).toBeUndefined()
  expect(membershipProblem(['t', 'a', 'u'], {}, ['t', 'a.i'])?.kind).toBe('alignment')
})

test('an alignment problem blames the row that differs from most, also if it is the first', async () => {
  const { project } = await lexiconOf(['a | ta | ta | da'], ({ sets }) => {
    const rows = ['t - a', 't a', 'd a']
    sets[0]!.members.forEach((member, index) => (member.alignment = rows[index]!.split(' ')))
  })
  expect(await listed(project)).toEqual(['alignment 1:1 Is aligned in 3 columns, and 2 cognates in 2.'])
})

test('a dismissed problem stays so until it is restored or undone, or its form changes', async () => {
  const { project, edit } = await lexiconOf(['a | | k@t | ku', 'b | | m@t | mu'])
  const problems = (await problemsOf(project))[0]!.problems.slice(0, 1)
  const kinds = async () => (await listed(project)).map((line) => line.split(':')[0])
  const [open, dismissed] = [
    ['unknown 1', 'unknown 2'],
    ['unknown 2', 'dismissed 1'],
  ]
  await edit({ kind: 'dismissProblems', problems, dismissed: true })
  expect(await kinds()).toEqual(dismissed)
  await edit({ kind: 'dismissProblems', problems, dismissed: false })
  expect(await kinds()).toEqual(open)
  await project.undo()
  expect(await kinds()).toEqual(dismissed)

  const shared = () => project.read((sql) => sharingRules.dismissals!(sql, {} as Selection, 'dismissals'))
  expect(await shared()).toMatchObject([{ text: 'k@t' }])
  await edit({ kind: 'changeForm', form: 1, text: 'k@d' })
  expect(await kinds()).toEqual(open)
  expect(await shared()).toEqual([])
})
