import { expect, test } from 'vitest'
import { divide, makeSplit, rolesOf, splitFor } from '../../src/main/operations/lab/splits.ts'
import type { CorpusSet } from '../../src/main/operations/training/corpus.ts'
import { listSplits } from '../../src/main/project/lab/splits.ts'
import type { Project } from '../../src/main/project/project.ts'
import { toyTable } from '../support/family.ts'
import { projectOf } from '../support/projects.ts'
import { splitTable } from './support.ts'

const codes = (sets: CorpusSet[]) => sets.map(({ code }) => code).sort()
const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => `s${first + index}`).sort()

async function divided(project: Project, choice: { folds?: number; seed: number }) {
  const id = await makeSplit(project, project.node, choice)
  return divide(
    project,
    project.node,
    (await project.read(listSplits, project.node)).find((split) => split.id === id)!,
  )
}

test('a split is stored as 70, 10 and 20 in a hundred, and follows its seed', async () => {
  const project = await projectOf(toyTable(60))
  const first = await divided(project, { seed: 1 })
  expect(await project.read(listSplits, project.node)).toMatchObject([
    { sizes: { train: 42, dev: 6, test: 12 } },
  ])
  expect((await divided(project, { seed: 1 })).hash).toBe(first.hash)
  expect((await divided(project, { seed: 2 })).hash).not.toBe(first.hash)
})

test('scored sets neither teach nor tune, and test sets serve only for testing', async () => {
  const project = await projectOf(splitTable)
  const data = await divide(project, project.node, await splitFor(project, project.node, 'dev'))
  const onDev = rolesOf(data, { on: 'dev', fold: null })
  expect(codes(onDev.scored)).toEqual(range(41, 48))
  expect(codes([...onDev.train, ...onDev.tune])).toEqual(range(1, 40))
  const onTest = rolesOf(data, { on: 'test', fold: null })
  expect([onTest.train, onTest.tune, onTest.scored].map(codes)).toEqual([
    range(1, 40),
    range(41, 48),
    range(49, 60),
  ])
})

test('folds score each set once, and leave imported test sets out', async () => {
  const data = await divided(await projectOf(splitTable), { folds: 4, seed: 1 })
  const folds = [1, 2, 3, 4].map((fold) => rolesOf(data, { on: 'folds', fold }))
  expect(codes(folds.flatMap(({ scored }) => scored))).toEqual(range(1, 48))
  for (const { train, tune, scored } of folds)
    expect(codes([...train, ...tune, ...scored])).toEqual(range(1, 48))
})

test('copies of an etymon share a fold', async () => {
  const table = toyTable(30)
  const copies = table.slice(table.indexOf('\n') + 1).replace(/^s/gm, 'copy')
  const data = await divided(await projectOf(table + copies), { folds: 3, seed: 1 })
  for (const fold of [1, 2, 3]) {
    const { train, tune, scored } = rolesOf(data, { on: 'folds', fold })
    const seen = new Set([...train, ...tune].map(({ gloss }) => gloss))
    expect(scored).toHaveLength(20)
    expect(scored.filter(({ gloss }) => seen.has(gloss))).toEqual([])
  }
})

test('too few sets are refused, and nothing is stored', async () => {
  const project = await projectOf(toyTable(3))
  await expect(makeSplit(project, project.node, { folds: 5, seed: 1 })).rejects.toThrow('Too few sets')
  expect(await project.read(listSplits, project.node)).toEqual([])
})

test('a split that was undone is not mistaken for the next one', async () => {
  const project = await projectOf(toyTable(60))
  const undone = await splitFor(project, project.node, 'dev')
  await project.undo()
  await makeSplit(project, project.node, { seed: 2 })
  await expect(divide(project, project.node, undone)).rejects.toThrow('no longer exists')
})
