import { expect, test } from 'vitest'
import type { Options } from '../../src/core/training/settings.ts'
import { optionsLabel } from '../../src/main/operations/lab/labels.ts'
import { runQueue } from '../../src/main/operations/lab/queue.ts'
import { advanceSearch, startSearch, trialJudge } from '../../src/main/operations/lab/search.ts'
import { labView } from '../../src/main/operations/lab/view.ts'
import { endRun, saveRecord, waitingRuns } from '../../src/main/project/lab/runs.ts'
import type { Project } from '../../src/main/project/project.ts'
import type { RunRecord } from '../../src/shared/lab/contract.ts'
import { toySets } from '../support/family.ts'
import { atNode, projectOf, quick } from '../support/projects.ts'
import { counting, splitTable, watchedJob } from './support.ts'

async function searching(budget: number, stopEarly: boolean, options: Options = { epochs: 1 }) {
  const project = await projectOf(splitTable)
  await startSearch(project, project.node, {
    settings: { ...quick, system: 'gru', options },
    budget,
    stopEarly,
  })
  return project
}

/** Ends the waiting trial as if it had scored `acc`, without training. False if none is waiting. */
const pretend = (project: Project, acc: number) =>
  project.store((sql) => {
    const [run] = waitingRuns(sql)
    if (!run) return false
    saveRecord(sql, run.id, { dataHash: 'same', peak: acc, scores: { acc, ted: 1 } } as RunRecord)
    endRun(sql, run.id, { status: 'done', result: { languages: [], sets: [] } })
    advanceSearch(sql, run.search!)
    return true
  })

test('a search keeps to its budget and the fixed options, and no test set reaches a worker', async () => {
  const project = await searching(2, true)
  const { job, sent } = watchedJob()
  expect(await runQueue(project, job)).toMatchObject({ ended: [1, 2], failed: [] })
  const { searches, runs, boards } = await project.read(labView, project.node)
  expect(searches[0]).toMatchObject({ ended: 'It has used its 2 trials.', best: { run: expect.any(Number) } })
  expect(runs.map(({ settings }) => settings.options?.epochs)).toEqual([1, 1])
  expect(new Set(runs.map(({ settings }) => optionsLabel(settings.options!))).size).toBe(2)
  expect(boards).toEqual([])

  const asked = JSON.stringify(sent)
  const reached = toySets(60).map(({ reflexes }) =>
    reflexes.every((word) => asked.includes(JSON.stringify(word))),
  )
  expect(reached).toEqual(toySets(60).map((_, index) => index < 48))
})

test.each([
  [true, 15, 'stopped early'],
  [false, 17, 'used its 17 trials'],
])('where no trial gains, early stopping %s ends the search after %i', async (stopEarly, trials, reason) => {
  const project = await searching(17, stopEarly)
  while (await pretend(project, 0.5));
  const [search] = (await project.read(labView, project.node)).searches
  expect(search!.trials).toHaveLength(trials)
  expect(search!.ended).toContain(reason)
})

test('a trial is given up only if it has stopped learning and is behind', async () => {
  const project = await searching(5, true)
  await pretend(project, 0.5)
  const isHopeless = await project.read((sql) => trialJudge(sql, waitingRuns(sql)[0]!))
  const curve = (gain: number) =>
    Array.from({ length: 9 }, (_, epoch) => ({ fraction: epoch / 9, loss: 1, devLoss: 1 - gain * epoch }))
  expect(isHopeless(curve(0), 0.1)).toBe(true)
  expect(isHopeless(curve(0), 0.6)).toBe(false)
  expect(isHopeless(curve(0.1), 0.1)).toBe(false)
})

test('a system without hyperparameters cannot be searched', async () => {
  const search = startSearch(...atNode(await projectOf(splitTable)), {
    settings: counting,
    budget: 5,
    stopEarly: true,
  })
  await expect(search).rejects.toThrow('no hyperparameter')
})
