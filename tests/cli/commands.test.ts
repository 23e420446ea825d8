import { existsSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { toySets, toyTable } from '../support/family.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'
import { withSlow } from '../support/slow.ts'

const file = scratch()
const rowsOf = (path: string) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'))
const part = (index: number) => (index < 45 ? 'train' : index < 50 ? 'dev' : 'test')
const quick = ['--proto', 'Proto', '--effort', 'quick']

test('the doctor says that the CPU is enough, and passes on no driver’s own warnings', () => {
  expect(urform('doctor')).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^cpu +fit .*\n\nThe CPU is all that Urform needs/s),
    stderr: '',
  })
})

describe('reconstruct', () => {
  const run = (name: string, table: string) => {
    const result = urform(
      'reconstruct',
      file(`${name}.tsv`, table),
      ...quick,
      ...(withSlow ? [] : ['--system', 'correspondence']),
      '--top',
      '3',
      '--out',
      file(`${name}.out`),
    )
    expect(result).toMatchObject({ status: 0, stdout: '' })
    return rowsOf(file(`${name}.out`))
  }

  test('proposes for test sets and those without a protoform, and learns nothing from a test set', () => {
    const [header, ...rows] = run('full', toyTable(60, { part, blank: (index) => index === 0 }))
    expect(header?.slice(0, 4)).toEqual(['ID', 'RANK', 'PROTOFORM', 'SCORE'])
    const wanted = toySets(60).filter((_, index) => index === 0 || index >= 50)
    expect(rows.map(([id, rank]) => `${id} ${rank}`)).toEqual(
      wanted.flatMap(({ id }) => [1, 2, 3].map((rank) => `${id} ${rank}`)),
    )
    const right = wanted.filter(({ proto }, index) => rows[3 * index]?.[2] === proto.join(' '))
    expect(right.length).toBeGreaterThanOrEqual(9)

    // The test protoforms go, and a test set with unheard-of sounds comes.
    const blanked = `${toyTable(60, { part, blank: (index) => index === 0 || index >= 50 })}new\ttest\t\t\tʘa\tʘe\tʘi\n`
    const proposals = (some: string[][]) => some.map((row) => row.slice(0, 3))
    expect(proposals(run('blanked', blanked).slice(1, -3))).toEqual(proposals(rows))
  })
})

test('evaluate prints every score as JSON, for a project too', () => {
  urform('import', file('scored.tsv', toyTable(60, { part })), file('scored.urform'), '--proto', 'Proto')
  const { stdout } = urform('evaluate', file('scored.urform'), ...quick, '--json')
  const scores = JSON.parse(stdout)
  expect(scores).toMatchObject({ count: 10, on: 'test', cov10: 1 })
  for (const name of ['acc', 'bcfs', 'cov5']) expect(scores[name]).toBeGreaterThan(0.7)
  for (const name of ['ted', 'ter', 'fer']) expect(scores[name]).toBeLessThan(0.4)
})

test('import counts, and export writes what imports again the same', () => {
  const table = file('family.tsv', toyTable(8, { blank: (index) => index < 3 }))
  const counts = { languages: 4, forms: 29, sets: 8, setsWithProtoform: 5, warnings: [] }
  const imported = (source: string, project: string) =>
    JSON.parse(urform('import', source, file(project), '--proto', 'proto', '--json').stdout)
  expect(imported(table, 'one.urform')).toMatchObject(counts)
  expect(urform('export', file('one.urform'), file('one.csv'), '--format', 'csv').status).toBe(0)
  expect(imported(file('one.csv'), 'two.urform')).toMatchObject(counts)
})

test('segment goes by IPA rules, or by a profile', () => {
  expect(urform('segment', 't͡ɕʰaːn˨˩').stdout).toBe('t͡ɕʰ aː n ˨˩\n')
  expect(urform('segment', '-ka').stdout).toBe('k a\n')
  const result = urform('segment', 'chax', '--profile', file('profile.tsv', 'Grapheme\tIPA\nch\ttʃ\na\ta\n'))
  expect(result).toMatchObject({ status: 0, stdout: 'tʃ a x\n', stderr: expect.stringContaining('"x"') })
})

test('systems lists the default first', () => {
  expect(JSON.parse(urform('systems', '--json').stdout)[0]).toMatchObject({
    name: 'urform',
    description: expect.any(String),
  })
})

describe('bad input gets one message, and nothing is written', () => {
  const good = file('good.tsv', toyTable(20))
  const out = file('never.tsv')
  const reconstruct = (input: string, ...more: string[]) => [
    'reconstruct',
    input,
    ...quick,
    '--out',
    out,
    ...more,
  ]

  test.each([
    ['a missing file', reconstruct(file('absent.tsv')), /absent\.tsv/],
    ['an empty file', reconstruct(file('empty.tsv', '')), /empty\.tsv.*empty/],
    [
      'a binary file',
      reconstruct(file('image.tsv', new Uint8Array([137, 80, 78, 71, 0, 0, 1, 2]))),
      /image\.tsv/,
    ],
    [
      'a ragged row',
      reconstruct(file('ragged.tsv', `${toyTable(3)}a\tb\tc\td\te\tf\tg\th\n`)),
      /ragged\.tsv.*row 5/i,
    ],
    ['an unknown language', reconstruct(good, '--proto', 'Latin'), /Latin.*Proto, North, South, West/],
    ['no language', ['reconstruct', good, '--out', out], /--proto.*Proto, North, South, West/],
    ['an unknown system', reconstruct(good, '--system', 'oracle'), /oracle.*urform/],
    [
      'an output without a folder',
      reconstruct(good, '--out', file('no/where.tsv')),
      /Cannot write.*where\.tsv/,
    ],
    ['the input as the output', reconstruct(good, '--out', good), /the file being read/],
    ['a table as a project', ['export', good, out, '--format', 'tsv'], /good\.tsv is not an Urform project/],
    ['an import into a table', ['import', good, good], /good\.tsv is not an Urform project/],
    ['a bad import', ['import', file('empty.tsv', ''), out], /empty\.tsv/],
    ['a mistyped command', ['recostruct'], /neither a command nor a file/],
    ['a mistyped command with arguments', ['imprt', good, out], /imprt is neither a command/],
    [
      'no cognate sets',
      reconstruct(file('list.csv', 'Language,Gloss,Form\nProto,a,pa\nA,a,fa\n')),
      /no cognate sets/,
    ],
    ['no daughter', reconstruct(file('alone.csv', 'ID,Proto\n1,pa\n2,\n')), /no daughter language/],
  ])('%s', (_name, args, message) => {
    const { status, stdout, stderr } = urform(...args)
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
    expect(stderr).toMatch(message)
    expect(stderr.trim().split('\n')).toHaveLength(1)
    expect(existsSync(out)).toBe(false)
    expect(readFileSync(good, 'utf8')).toBe(toyTable(20))
  })
})
