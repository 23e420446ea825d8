import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, expect, onTestFinished, test } from 'vitest'
import { stakesOf } from '../../src/core/prediction/fieldwork.ts'
import { ReflexPredictor } from '../../src/core/prediction/predictor.ts'
import { formatQuestionnaire } from '../../src/main/formats/prediction/questionnaire.ts'
import { scratchProject } from '../../src/main/operations/import/input.ts'
import { fieldList } from '../../src/main/operations/prediction/field-list.ts'
import { predictionTable } from '../../src/main/operations/prediction/table.ts'
import type { Project } from '../../src/main/project/project.ts'
import { toySets } from '../support/family.ts'
import { contentOf, projectOf, quietJob } from '../support/projects.ts'

const truth = toySets(44)
let project: Project | undefined
afterEach(async () => {
  await project?.close()
  project = undefined
})

const tableOf = (header: string, rows: string[][]) =>
  [header.split(' '), ...rows].map((row) => `${row.join('\t')}\n`).join('')
const formsOf = (set: number) => [truth[set]!.proto, ...truth[set]!.reflexes].map((word) => word.join(''))

test('it learns a conditioned change, an ending that no witness has, and a lost vowel', () => {
  const reflexOf = (word: string[]) => [
    ...word.slice(0, -1).map((sound, at) => (sound === 'k' && word[at + 1] === 'i' ? 'tʃ' : sound)),
    '+',
    'u',
    's',
  ]
  const sets = toySets(90).map(({ proto }) =>
    [proto, reflexOf(proto)].map((segments, language) => ({ language, segments })),
  )
  const predictor = new ReflexPredictor(sets.slice(20), [1])
  const best = sets.slice(0, 20).map(([witness]) => predictor.predict([witness!], [1], 3)[0]![0]!.segments)
  expect(best.flat()).toContain('tʃ')
  expect(best).toEqual(sets.slice(0, 20).map(([, reflex]) => reflex!.segments))
})

test('the confidence is about even where a merger has hidden which of two sounds is right', () => {
  const sets = toySets(144).map(({ proto }) =>
    [proto.map((sound, at) => (at === 0 && sound === 't' ? 'k' : sound)), proto].map(
      (segments, language) => ({ language, segments }),
    ),
  )
  const predictor = new ReflexPredictor(sets, [1])
  const guessed = (word: string) => predictor.predict([{ language: 0, segments: [...word] }], [1], 2)[0]!
  expect(
    guessed('kama')
      .map(({ segments }) => segments.join(''))
      .sort(),
  ).toEqual(['kama', 'tama'])
  expect(guessed('kama')[0]!.confidence).toBeLessThan(0.75)
  expect(guessed('pama')[0]!.confidence).toBeGreaterThan(0.85)
})

test('a test row is predicted from itself alone, with or without its protoform', async () => {
  const train = truth
    .slice(4)
    .map(({ id }, at) =>
      [id, 'train', ...formsOf(at + 4).with(at === 0 ? 2 : 0, '')].with(2, formsOf(at + 4)[0]!),
    )
  const asked = [
    ['a', 'test', ...formsOf(0).with(0, '').with(3, '')],
    ['b', 'test', formsOf(1)[0]!, '', '', formsOf(1)[3]!],
  ]
  const predicted = async (rows: string[][]) => {
    project = await projectOf(tableOf('ID SPLIT Proto North South West', rows))
    const [, ...guesses] = await predictionTable(project, project.node, 3, quietJob)
    await project.close()
    project = undefined
    return guesses
  }
  const guesses = await predicted([...train, ...asked])
  expect(guesses.filter(([, , rank]) => rank === '1').map((row) => row.slice(0, 4))).toEqual([
    ['a', 'West', '1', truth[0]!.reflexes[2]!.join(' ')],
    ['b', 'North', '1', truth[1]!.reflexes[0]!.join(' ')],
    ['b', 'South', '1', truth[1]!.reflexes[1]!.join(' ')],
  ])
  expect(await predicted([...train, ['c', 'test', ...formsOf(0).with(3, 'lolo')], ...asked])).toEqual(guesses)
})

test('where no ancestor is named, a language that looks like one is predicted with the rest', async () => {
  const path = join(mkdtempSync(join(tmpdir(), 'urform-predict-')), 'family.tsv')
  onTestFinished(() => rmSync(dirname(path), { recursive: true }))
  const rows = truth.map((_, at) => (at === 0 ? formsOf(at).with(0, '') : formsOf(at)))
  writeFileSync(path, tableOf('ProtoToy North South West', rows))
  ;({ project } = await scratchProject(path, { addsProto: 'always' }))
  const [, first] = await predictionTable(project, project.node, 1, quietJob)
  expect(first!.slice(1, 4)).toEqual(['ProtoToy', '1', truth[0]!.proto.join(' ')])
})

test('the questionnaire leads with what settles most, names a language with too few words, and stores nothing', async () => {
  const rows = truth.map(({ id, gloss }, at) => [id, gloss, ...formsOf(at), at === 9 ? 'lo' : ''])
  rows[0] = rows[0]!.with(5, '')
  rows[1] = rows[1]!.with(5, '').with(2, '').with(1, '<b>night')
  project = await projectOf(tableOf('ID Gloss Proto North South West Isle', rows))
  const before = await contentOf(project)
  const list = await fieldList(project, project.node, { language: null, sets: null, most: 50 }, quietJob)
  expect(list).toMatchObject({
    tooFew: ['Isle'],
    languages: [
      {
        name: 'West',
        questions: [
          { code: 's2', expected: formsOf(1)[3], stakes: ['protoform'] },
          {
            code: 's1',
            expected: formsOf(0)[3],
            stakes: [],
            cognates: [{ text: `*${formsOf(0)[0]}` }, {}, {}],
          },
        ],
      },
    ],
  })
  expect(await contentOf(project)).toEqual(before)
  expect(formatQuestionnaire({ list, name: 'Toy', format: 'pdf' })).toContain('["<b>night (s2)"]')
})

test('a word from another primary branch would carry a set further back', () => {
  const branchOf = (language: number) => Math.floor(language / 10)
  const stakes = (attested: number[], language: number) =>
    stakesOf({ attested, isUndecided: false }, language, branchOf)
  expect([stakes([11, 12], 21), stakes([11, 12], 13), stakes([11, 22], 31), stakes([11], 21)]).toEqual([
    ['secondBranch'],
    [],
    [],
    ['secondWitness'],
  ])
})
