import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { deal, etymaOf } from '../../src/core/training/splits.ts'
import { corpusOf, type CorpusSet, examplesOf } from '../../src/main/operations/training/corpus.ts'
import { evaluate, planTrials } from '../../src/main/operations/training/evaluate.ts'
import { enoughToCalibrate, holdOut } from '../../src/main/operations/training/tested-run.ts'
import { timeLeftEstimator } from '../../src/main/operations/workspace/time-left.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { toyTable } from '../support/family.ts'
import { atNode, projectOf, quick, quietJob } from '../support/projects.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'

const setsOf = async (table: string) => (await corpusOf(...atNode(await projectOf(table)))).sets
const ids = (sets: readonly CorpusSet[]) => sets.map(({ id }) => id)
const defaults = { on: 'test', labelledFraction: 1, seed: 1 } as const
const part = (index: number) => (index < 70 ? 'train' : index < 80 ? 'dev' : 'test')

describe('an evaluation', () => {
  test('without a stored split deals 70, 10 and 20 by its seed', async () => {
    const sets = await setsOf(toyTable(100))
    const [trial] = planTrials(sets, defaults)
    expect([trial!.train.length, trial!.dev.length, trial!.asked.length]).toEqual([70, 10, 20])
    expect(new Set(ids([...trial!.train, ...trial!.dev, ...trial!.asked])).size).toBe(100)
    expect(planTrials(sets, defaults)).toEqual([trial])
    expect(planTrials(sets, { ...defaults, seed: 2 })).not.toEqual([trial])
  })

  test('on dev shows the model neither the dev nor the test sets', async () => {
    const [trial] = planTrials(await setsOf(toyTable(100, { part })), { ...defaults, on: 'dev' })
    expect(trial!.asked.map((set) => set.part)).toEqual(Array(10).fill('dev'))
    expect([...trial!.train, ...trial!.dev].map((set) => set.part)).toEqual(Array(70).fill('train'))
  })

  test('by folds scores each train and dev set once, and never touches a test set', async () => {
    const trials = planTrials(await setsOf(toyTable(100, { part })), { ...defaults, folds: 5 })
    expect(ids(trials.flatMap(({ asked }) => asked)).sort((a, b) => a - b)).toEqual(
      Array.from({ length: 80 }, (_, index) => index + 1),
    )
    for (const { train, asked } of trials) {
      expect(train).toHaveLength(64)
      expect(train.filter((set) => set.part === 'test' || asked.includes(set))).toEqual([])
    }
  })

  test('with a labelled fraction hides protoforms but keeps their sets', async () => {
    const [trial] = planTrials(await setsOf(toyTable(100, { part })), { ...defaults, labelledFraction: 0.1 })
    expect([trial!.train.length, trial!.train.filter(({ protoform }) => protoform).length]).toEqual([70, 7])
  })
})

test('copies of one etymon share a part', () => {
  const twins = Array.from({ length: 60 }, (_, index) => ({
    gloss: `g${index % 30}`,
    protoform: ['a'],
    reflexes: [{ language: 1, segments: [`${index}`] }],
  }))
  const [left, right] = deal(twins, [1, 1], 3).map((sets) => new Set(sets.map(({ gloss }) => gloss)))
  expect([left!.size, right!.size, left!.intersection(right!).size]).toEqual([15, 15, 0])
})

/** Every row twice, without IDs and glosses. */
function doubled(table: string, firstLanguage: number) {
  const [header, ...rows] = table
    .split('\n')
    .filter(Boolean)
    .map((row) => row.split('\t').slice(firstLanguage).join('\t'))
  return [header, ...rows, ...rows].join('\n')
}

test('a repeated row without a gloss shares its fold, and teaches once', async () => {
  const sets = await setsOf(doubled(toyTable(50), 2))
  expect(examplesOf(sets)).toHaveLength(50)
  for (const { train, asked } of planTrials(sets, { ...defaults, folds: 5 })) {
    const [taught, scored] = [train, asked].map(
      (part) => new Set(part.map(({ protoform }) => `${protoform}`)),
    )
    expect([taught.size, scored.size, taught.intersection(scored).size]).toEqual([40, 10, 0])
  }
})

test('an etymon is told by its protoform with its gloss or its reflexes', () => {
  const set = (gloss: string, protoform: string, ...words: string[]) => ({
    gloss,
    protoform: [protoform],
    reflexes: words.flatMap((word, language) => (word ? { language, segments: [word] } : [])),
  })
  const sets = [
    set('eye', 'mata', 'maka', 'mata'),
    set('face', 'mata', 'maka', 'mata'),
    set('raw', 'mata', 'maka', 'maa'),
    set('', 'rima', 'lima', 'rima'),
    set('', 'rima', 'ima', ''),
    set('hand', 'rima', 'ima', 'rima'),
    set('', 'lima', 'lima', 'rima'),
  ]
  expect(etymaOf(sets).map((etymon) => etymon.map((each) => sets.indexOf(each)))).toEqual([
    [0, 1],
    [2],
    [3, 4, 5],
    [6],
  ])
})

test.skipIf(!hasSharedData)('Burmish scores the same with every row twice', async () => {
  const table = readFileSync(sharedData('benchmarks/burmish.tsv'), 'utf8').replace('ProtoBurmish', 'Proto')
  const twice = doubled(table, 3)
  const once = twice.split('\n').slice(0, 270).join('\n')
  const settings = { ...quick, ...defaults, system: 'correspondence', top: 10, folds: 5 }
  const [plain, copied] = await Promise.all(
    [once, twice].map(async (each) => evaluate(...atNode(await projectOf(each)), settings, quietJob)),
  )
  expect(plain.acc).toBeLessThan(0.75)
  expect(copied.acc).toBeCloseTo(plain.acc, 1.5)
})

test('a share of the protoforms is held out, unless there are few', async () => {
  const counts = [100, 30].map(async (count) => holdOut(await setsOf(toyTable(count)), 1).length)
  expect(await Promise.all(counts)).toEqual([15, 0])
})

test('an accepted proposal teaches, but never counts as truth', async () => {
  const project = await projectOf(toyTable(2, { blank: (index) => index === 0 }))
  await applyEdit(project, { kind: 'accept', set: 1, segments: ['p', 'a'], model: 1 })
  expect((await corpusOf(project, project.node)).sets[0]).toMatchObject({
    protoform: ['p', 'a'],
    gold: null,
    settled: true,
  })
})

test('loans and exceptions are no evidence, and doubtful reflexes do not teach', async () => {
  const project = await projectOf(toyTable(1))
  await project.write('Annotate', (sql) => {
    sql.run('UPDATE forms SET loan = 1 WHERE language_id = 2')
    sql.run(
      `UPDATE memberships SET exception = 'analogy' WHERE form_id IN (SELECT id FROM forms WHERE language_id = 3)`,
    )
    sql.run(
      'UPDATE memberships SET doubtful = 1 WHERE form_id IN (SELECT id FROM forms WHERE language_id = 4)',
    )
  })
  const [set] = (await corpusOf(project, project.node)).sets
  expect([set!.reflexes, set!.evidence.reflexes.map(({ language }) => language)]).toEqual([[], [4]])
})

test('the time left follows the pace since the first report', () => {
  let now = 50_000
  const timeLeft = timeLeftEstimator(() => now)
  expect(timeLeft(0.1)).toBeNull()
  now += 10_000
  expect(timeLeft(0.3)).toBeCloseTo(35)
})

test('the time left does not go by the slow first moments of a stage', () => {
  let now = 0
  const timeLeft = timeLeftEstimator(() => now)
  timeLeft(0, 'Training')
  now += 50_000
  timeLeft(0.5, 'Proposing')
  now += 3000
  expect(timeLeft(0.505, 'Proposing')).toBeCloseTo(52, 0)
})

test('the time left follows a slower stage once it has begun', () => {
  let now = 0
  const timeLeft = timeLeftEstimator(() => now)
  timeLeft(0, 'Training')
  now += 3000
  timeLeft(0.9, 'Proposing')
  now += 10_000
  expect(timeLeft(0.91, 'Proposing')).toBeCloseTo(90)
})

test('confidence is learned on a thousand dev sets at most, whatever their order', async () => {
  const [set] = await setsOf(toyTable(1))
  const dev = Array.from({ length: 1500 }, (_, id) => ({
    ...set,
    id,
    gloss: `meaning ${id}`,
    protoform: [`${id}`],
  }))
  expect(enoughToCalibrate(dev.slice(0, 1000), 1)).toEqual(dev.slice(0, 1000))
  expect(enoughToCalibrate(dev, 1)).toHaveLength(1000)
  expect(ids(enoughToCalibrate(dev.toReversed(), 1))).toEqual(ids(enoughToCalibrate(dev, 1)))
})
