import { expect, test } from 'vitest'
import type { Preparation } from '../../src/core/training/preparation.ts'
import { queueRuns, runQueue } from '../../src/main/operations/lab/queue.ts'
import { divide, makeSplit, rolesOf, splitFor } from '../../src/main/operations/lab/splits.ts'
import { labView } from '../../src/main/operations/lab/view.ts'
import { corpusOf, type CorpusSet } from '../../src/main/operations/training/corpus.ts'
import { planTrials } from '../../src/main/operations/training/evaluate.ts'
import { toySets } from '../support/family.ts'
import { atNode, projectOf, quietJob } from '../support/projects.ts'
import { counting, splitTable } from './support.ts'

/** 100 sets: the even ones are full with two reflexes in West, and of the rest 25 have North alone. */
const table = [
  'ID\tProto\tNorth\tSouth\tWest',
  ...toySets(100).map(({ id, proto, reflexes }, index) => {
    const [north, south, west] = reflexes.map((reflex) => reflex.join(''))
    const cells = index % 2 === 0 ? [south, `${west}, ${west}s`] : [index % 4 === 1 ? south : '', '']
    return [id, proto.join(''), north, ...cells].join('\t')
  }),
].join('\n')
const ids = (sets: CorpusSet[]) => new Set(sets.map(({ id }) => id))
const fullTuples: Preparation = { sets: 'full', tuples: true }

test('one balanced split serves the full sets and all sets, and tuples stay with their set', async () => {
  const project = await projectOf(table)
  const split = await splitFor(
    project,
    project.node,
    'test',
    await makeSplit(project, project.node, { balanced: true, seed: 1 }),
  )
  expect(split).toMatchObject({ name: 'Balanced split, seed 1', sizes: { train: 80, dev: 10, test: 10 } })
  const all = rolesOf(await divide(project, project.node, split), { on: 'test', fold: null })
  const full = rolesOf(await divide(project, project.node, split, fullTuples), { on: 'test', fold: null })
  expect([full.train, full.tune, full.scored].map(({ length }) => length)).toEqual([80, 10, 10])
  for (const role of ['train', 'tune', 'scored'] as const) {
    expect(ids(full[role]).isSubsetOf(ids(all[role]))).toBe(true)
    expect(
      full[role].every(({ reflexes, evidence }) => reflexes.length === 3 && evidence.reflexes.length === 3),
    ).toBe(true)
  }
})

test('a balanced split leaves imported test sets out', async () => {
  const project = await projectOf(splitTable)
  const split = await splitFor(
    project,
    project.node,
    'test',
    await makeSplit(project, project.node, { balanced: true, seed: 1 }),
  )
  const used = Object.values(
    rolesOf(await divide(project, project.node, split), { on: 'test', fold: null }),
  ).flat()
  expect(used.map(({ code }) => Number(code.slice(1))).sort((one, other) => one - other)).toEqual(
    Array.from({ length: 48 }, (_, index) => index + 1),
  )
})

test('runs on differently prepared sets go into different tables', async () => {
  const project = await projectOf(table)
  await makeSplit(project, project.node, { balanced: true, seed: 1 })
  for (const preparation of [undefined, { sets: 'all', tuples: false } as const, fullTuples])
    await queueRuns(project, project.node, { settings: counting, seeds: 1, on: 'dev', preparation })
  expect((await runQueue(project, quietJob)).ended).toEqual([1, 2])
  expect((await project.read(labView, project.node)).boards.map(({ label }) => label)).toEqual([
    'Balanced split, seed 1: dev sets, in every daughter, as tuples',
    'Balanced split, seed 1: dev sets',
  ])
})

test('evaluate keeps a set in its part under every filter', async () => {
  const { sets } = await corpusOf(...atNode(await projectOf(table)))
  const settings = { on: 'test', labelledFraction: 1, seed: 1 } as const
  const [all] = planTrials(sets, settings)
  const [full] = planTrials(sets, { ...settings, preparation: fullTuples })
  expect(ids(full!.asked).isSubsetOf(ids(all!.asked))).toBe(true)
  expect(full!.train.length + full!.dev.length + full!.asked.length).toBe(100)
})
