import { expect, test } from 'vitest'
import { compare } from '../../src/core/lab/comparison.ts'
import { type AcceptedError, Leniency, usualEquivalences } from '../../src/core/lab/leniency.ts'
import { missesOf } from '../../src/core/lab/misses.ts'
import { loadFeatureTable } from '../../src/main/feature-table.ts'
import { formatComparisonLatex, formatComparisonTsv } from '../../src/main/formats/comparison-table.ts'
import { equivalencesView } from '../../src/main/operations/lab/leniency.ts'
import { labView } from '../../src/main/operations/lab/view.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { toyTable } from '../support/family.ts'
import { projectOf } from '../support/projects.ts'
import { runOf, setResult } from './results.ts'

const features = loadFeatureTable()
const inventory = [...'abcdehilmnoprstu', 'a:', 'o:', 'tː', 'ʊ', 'ā']
const lenient = (pardons: AcceptedError[] = []) =>
  new Leniency(pardons, usualEquivalences(inventory), inventory, features)

test.each([
  ['l u p u s', 'l u p u m', 'Final -us and -um'],
  ['l ʊ p ʊ m', 'l ʊ p ʊ s', 'Final -us and -um'],
  ['s i c c a r e', 's i c a r e', 'Geminates'],
  ['a tː a', 'a t t a', 'Geminates'],
  ['h o r a', 'o r a', 'Loss of h'],
  ['a m a: r e', 'a m a r e', 'Vowel length'],
  ['a d d i c t u s', 'a d i c t u m', 'Final -us and -um + Geminates'],
  ['s u m m a', 's u s m a', undefined],
  ['r o s ā', 'r o s a', 'Vowel length'],
  ['c a + t a', 'c a t a', undefined],
  ['r e m', 'r e s', undefined],
  ['a c t u s', 'a t u s', undefined],
])('*%s against *%s is excused by %s', (gold, proposal, category) => {
  expect(lenient().excuse({ set: 1, gold: gold.split(' ') }, proposal.split(' '))?.category).toBe(category)
})

const sets = [
  setResult(1, 'rota', [['rota', 1]]),
  setResult(2, 'lupus', [['lupum', 1]]),
  setResult(3, 'domina', [['domna', 1]]),
  setResult(4, 'domina', [['domna', 1]]),
  setResult(5, 'hora', [
    ['ura', 1],
    ['ora', 2],
  ]),
]
const run = runOf('system', 1, 0, 0, { sets })
const syncope = { set: 3, protoform: 'domina', proposal: 'domna', category: 'Syncope' }

test('an accepted error holds for its own set and forms alone', () => {
  const { misses, recovered } = missesOf(run, lenient([syncope, { ...syncope, set: 4, protoform: 'domena' }]))
  expect(misses.map(({ id, proposals }) => [id, ...proposals.map(({ excuse }) => excuse?.by)])).toEqual([
    [2, 'equivalence'],
    [3, 'pardon'],
    [4, undefined],
    [5, undefined, 'equivalence'],
  ])
  expect(recovered).toEqual([
    { category: 'Final -us and -um', count: 1 },
    { category: 'Syncope', count: 1 },
  ])
})

test('revised scores stand beside the strict ones, which do not change', async () => {
  const strict = compare([run], features, null, new Leniency([], [], inventory, features))
  const revised = compare([run], features, null, lenient([syncope]))
  const [before, after] = [strict, revised].map(({ sections }) => sections[0]!.rows[0]!.cells)
  expect(after!.map((cell) => ({ ...cell, revised: null }))).toEqual(before)
  expect(after!.filter((cell) => cell.revised !== null)).toMatchObject([
    { metric: 'acc', mean: 0.2, revised: 0.6 },
    { metric: 'cov5', mean: 0.2, revised: 0.8 },
    { metric: 'cov10', mean: 0.2, revised: 0.8 },
  ])
  expect(formatComparisonTsv(revised)).toContain('\t0.600000\t0.800000\t0.800000\t')
  expect(formatComparisonLatex(revised)).toMatch(/20\.00.*\(60\.00\)/)
})

test('accepted errors and equivalences are steps of the history, and a faulty rule is refused', async () => {
  const project = await projectOf(toyTable(5))
  await applyEdit(project, { kind: 'acceptError', ...syncope })
  await applyEdit(project, { kind: 'acceptError', ...syncope, category: 'Sporadic' })
  await applyEdit(project, { kind: 'stateEquivalence', name: 'Loss of h', rules: 'h > 0' })
  await expect(
    applyEdit(project, { kind: 'stateEquivalence', name: 'Odd', rules: 'h > 0\np b' }),
  ).rejects.toThrow(/^Line 2, /)
  await expect(
    applyEdit(project, { kind: 'stateEquivalence', name: 'Empty', rules: '; none' }),
  ).rejects.toThrow('needs a rule')
  expect(await project.read(labView, project.node)).toMatchObject({
    pardons: [{ category: 'Sporadic' }],
    equivalences: [{ name: 'Loss of h' }],
  })
  expect((await project.read(equivalencesView, project.node)).usual.map(({ name }) => name)).not.toContain(
    'Loss of h',
  )

  await project.undo()
  await project.undo()
  expect(await project.read(labView, project.node)).toMatchObject({ pardons: [syncope], equivalences: [] })
  await applyEdit(project, { kind: 'acceptError', ...syncope, category: '' })
  expect((await project.read(labView, project.node)).pardons).toEqual([])
})
