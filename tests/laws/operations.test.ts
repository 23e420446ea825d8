import { expect, test } from 'vitest'
import { draftLawsFor, setLaws } from '../../src/main/operations/laws/laws.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { removeLanguage } from '../../src/main/project/edits/languages.ts'
import { moveLines } from '../../src/renderer/laws/lines.ts'
import { atNode, projectOf } from '../support/projects.ts'

const [proto, north, south] = [1, 2, 3]
const family = () =>
  projectOf(
    [
      'Gloss\tProto\tNorth\tSouth',
      'one\tpata\tfata\tpada',
      'two\tpiti\tfiti\tpidi',
      'three\tapu\tafu\tabu',
      'four\tspa\tspa\tspa',
      'five\t\tfoto\tpodo',
    ].join('\n'),
  )
const tried = { language: north, list: 'broken', line: 1, limit: 10 } as const

test('a trial tells what a text fixes and breaks, and stores nothing', async () => {
  const project = await family()
  expect(
    await askAnalysis(project, project.node, 'tryLaws', { ...tried, text: 'p > f\nx > h' }),
  ).toMatchObject({
    total: 4,
    counts: { fixed: 3, broken: 1, derived: 3, missed: 1, rule: 4 },
    rules: [
      { line: 1, changed: 4, right: 3 },
      { line: 2, changed: 0, right: 0 },
    ],
    reflexes: [{ name: 'four', right: false, derivation: { result: ['s', 'f', 'a'] } }],
  })
  expect(await askAnalysis(project, project.node, 'tryLaws', { ...tried, text: 'p > f / V' })).toMatchObject({
    line: 1,
    column: 10,
  })
  expect(await askAnalysis(project, project.node, 'deriveAll', [['p', 'a']])).toEqual([{}])
})

test('laws that are too much work are stopped, with the line', async () => {
  const text = `a > ${'a'.repeat(40)}\n${`${'(a)'.repeat(90)} k > t\n`.repeat(300)}`
  expect(await askAnalysis(...atNode(await family()), 'tryLaws', { ...tried, text })).toMatchObject({
    line: 2,
    message: expect.stringContaining('too much work'),
  })
})

test('applying is one step, and a fault in one text stores none', async () => {
  const project = await family()
  const northern = { language: north, text: 'p > f / {#, V} _' }
  await expect(setLaws(project, project.node, [northern, { language: south, text: 't >' }])).rejects.toThrow(
    'South, line 1, column 4',
  )
  await setLaws(project, project.node, [northern, { language: south, text: 't > d / V _ V' }])
  expect(await askAnalysis(project, project.node, 'daughterLaws')).toMatchObject([
    { rules: 1, derived: 4, total: 4 },
    { rules: 1, derived: 3, total: 4 },
  ])
  expect(await askAnalysis(project, project.node, 'deriveAll', [['p', 'o']])).toEqual([
    {
      [north]: { steps: [{ rule: northern.text, result: ['f', 'o'] }], result: ['f', 'o'] },
      [south]: { steps: [], result: ['p', 'o'] },
    },
  ])
  expect(await project.undo()).toBe('Change the sound laws of 2 languages')
  expect(await askAnalysis(project, project.node, 'deriveAll', [['p', 'o']])).toEqual([{}])
})

test('loans and exceptions are neither counted nor drafted from, and draft protoforms are', async () => {
  const project = await family()
  await project.write('Make drafts', (sql) =>
    sql.run(
      `UPDATE memberships SET status = 'draft' WHERE id IN (SELECT id FROM members WHERE language_id = ?)`,
      proto,
    ),
  )
  expect(await draftLawsFor(project, project.node, south)).toContain('t > d')
  await project.write('Mark', (sql) => {
    sql.run(`UPDATE forms SET loan = 1 WHERE id IN (SELECT id FROM entries WHERE text = 'pada')`)
    sql.run(`UPDATE memberships SET exception = '' WHERE id IN (SELECT id FROM members WHERE text = 'abu')`)
  })
  expect(await draftLawsFor(project, project.node, south)).toBe('')
  expect((await askAnalysis(project, project.node, 'daughterLaws'))[1]).toMatchObject({ total: 2 })
})

test.each([north, proto])('laws go with language %i, and come back with it', async (language) => {
  const project = await family()
  const stored = () => project.read((sql) => sql.column('SELECT text FROM laws'))
  await setLaws(project, project.node, [{ language: north, text: 'p > f' }])
  await project.write('Remove', (sql) => removeLanguage(sql, language))
  expect(await stored()).toEqual([])
  await project.undo()
  expect(await stored()).toEqual(['p > f'])
})

test('selected lines move with their selection, and stop at the ends', () => {
  const text = 'a\nbb\nccc\n'
  expect(moveLines({ text, start: 3, end: 3 }, -1)).toEqual({ text: 'bb\na\nccc\n', start: 1, end: 1 })
  expect(moveLines({ text, start: 0, end: 5 }, 1)).toEqual({ text: 'ccc\na\nbb\n', start: 4, end: 9 })
  expect(moveLines({ text, start: 0, end: 0 }, -1)).toBeNull()
  expect(moveLines({ text, start: 6, end: 6 }, 1)).toBeNull()
})
