import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { beforeAll, expect, test } from 'vitest'
import { toyTable } from '../support/family.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()
const lab = (command: string, ...args: string[]) => urform('lab', command, file('toy.urform'), ...args)
const json = (command: string, ...args: string[]) => JSON.parse(lab(command, ...args, '--json').stdout)

beforeAll(() => void urform('import', file('toy.tsv', toyTable(60)), file('toy.urform'), '--proto', 'Proto'))

test('runs are queued, run, compared, exported and analysed', () => {
  expect(json('split', '--seed', '3').sizes).toEqual({ train: 42, dev: 6, test: 12 })
  expect(json('queue', '--system', 'correspondence', '--seeds', '2')).toEqual({ runs: [1, 2] })
  expect(json('queue', '--system', 'gru', '--set', 'epochs=1', '--seeds', '1')).toEqual({ runs: [3] })
  expect(lab('run')).toMatchObject({ status: 0, stdout: 'The lab has finished 3 runs.\n' })

  expect(lab('compare', '--baseline', '3', '--out', file('table.tsv')).stdout).toContain(
    'Too few runs to tell',
  )
  const rows = parse<Record<string, string>>(readFileSync(file('table.tsv')), {
    delimiter: '\t',
    columns: true,
    bom: true,
  })
  const { scores } = json('status').runs[0].record
  expect(rows[0]).toMatchObject({
    System: 'correspondence, standard',
    Runs: '2',
    ACC: scores.acc.toFixed(6),
    'Tested against': 'gru, standard, epochs=1',
  })
  expect(new Set(rows.map(({ Language }) => Language))).toEqual(new Set(['', 'North', 'South', 'West']))

  const predicting = rows.filter(({ Task }) => Task === 'reflexes').map(({ System }) => System)
  expect(new Set(predicting)).toEqual(new Set(['correspondence, standard']))

  lab('compare', '--out', file('table.tex'))
  const latex = readFileSync(file('table.tex'), 'utf8')
  expect(latex).toContain('\\begin{longtable}')
  expect(latex).toContain('correspondence, standard & 2 &')
  expect(Object.values(json('analyse', '1').sets).flat()).toHaveLength(6)
})

test('a model is trained into the project, and only then can be updated', () => {
  expect(urform('update', file('toy.urform'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Train one first'),
  })
  const trained = urform('train', file('toy.urform'), '--system', 'correspondence', '--top', '3', '--json')
  expect(JSON.parse(trained.stdout)).toEqual({ model: 1 })
  expect(JSON.parse(urform('update', file('toy.urform'), '--json').stdout)).toEqual({ model: 2 })
})

test('the data is counted, and misses are judged', () => {
  expect(json('coverage')).toMatchObject({ languages: ['North', 'South', 'West'], kept: { full: 60 } })
  expect(json('split', '--balanced').sizes).toEqual({ train: 48, dev: 6, test: 6 })

  const [{ code }] = json('misses', '3').misses
  expect(json('accept', '3', code, 'Sporadic')).toMatchObject({ category: 'Sporadic' })
  expect(json('misses', '3').recovered).toEqual([{ category: 'Sporadic', count: 1 }])
  expect(lab('compare').stdout).toContain('Revised scores are in brackets')

  expect(json('equate', 'loss of H').stated).toMatchObject([{ name: 'Loss of h', rules: 'h > ∅' }])
  expect(json('equate', 'Voicing', 'b > p', 'd > t').stated[1].rules).toBe('b > p\nd > t')
  expect(json('equate', 'Voicing', '--remove').stated).toHaveLength(1)
})

test.each([
  [['accept', '1', 'nowhere', 'Sporadic'], 'has no miss at rank 1'],
  [['equate', 'Odd', 'p b'], 'An arrow is missing'],
  [['split', '--balanced', '--folds', '3'], 'no folds'],
  [['analyse', '99'], 'There is no run 99.'],
  [['queue', '--split', '99'], 'There is no split 99.'],
  [['queue', '--system', 'gru', '--set', 'colour=1'], 'colour'],
])('lab %j is refused with one message', ([command, ...args], message) => {
  const { status, stderr } = lab(command!, ...args)
  expect(status).not.toBe(0)
  expect(stderr).toContain(message)
  expect(stderr).not.toMatch(/^\s+at /m)
})
