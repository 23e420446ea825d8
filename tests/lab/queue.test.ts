import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { comparisonOf } from '../../src/main/operations/lab/comparison.ts'
import { queueRuns, repeatRun, runQueue } from '../../src/main/operations/lab/queue.ts'
import { makeSplit } from '../../src/main/operations/lab/splits.ts'
import { checkpointsOf } from '../../src/main/project/lab/runs.ts'
import { Project } from '../../src/main/project/project.ts'
import { forkedJob, projectOf, quick, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { counting, queue, resultsOf, runsOf, splitTable } from './support.ts'

const file = scratch()
const stored = (name: string) => Project.create(file(name), (made) => projectOf(splitTable, made))

test('a queue of several seeds survives a restart, and each run keeps its record', async () => {
  const first = await stored('seeds.urform')
  expect(await queue(first, counting, 2)).toEqual([1, 2])
  await first.close()

  const project = Project.open(file('seeds.urform'))
  expect(await runQueue(project, quietJob)).toEqual({
    ended: [1, 2],
    failed: [],
    paused: false,
  })
  const record = {
    version: manifest.version,
    device: 'cpu',
    dataHash: expect.stringMatching(/^[\da-f]{16}$/),
  }
  expect(await runsOf(project)).toMatchObject(
    [1, 2].map((seed) => ({ status: 'done', settings: { seed }, record })),
  )
  const [row] = (await comparisonOf(project, project.node, {})).sections[0]!.rows
  expect(row).toMatchObject({ runs: 2, count: 8 })
  expect(row!.cells[0]!.mean).toBeGreaterThan(0.8)
  expect(await queue(project, counting, 3)).toEqual([3])
  await project.close()
})

test('the folds of a seed make one row', async () => {
  const project = await projectOf(splitTable)
  await makeSplit(project, project.node, { folds: 2, seed: 1 })
  await queueRuns(project, project.node, { settings: counting, seeds: 1, on: 'folds' })
  expect((await runQueue(project, quietJob)).ended).toHaveLength(2)
  expect((await comparisonOf(project, project.node, {})).sections[0]!.rows[0]).toMatchObject({
    runs: 1,
    count: 48,
  })
})

test('a run that fails keeps its reason, and the next one runs', async () => {
  const project = await projectOf(splitTable)
  await queueRuns(project, project.node, { settings: counting, seeds: 1, on: 'folds' })
  await project.undo()
  await queue(project, counting)
  expect((await runQueue(project, quietJob)).failed).toEqual([1, 2, 3, 4, 5])
  const runs = await runsOf(project)
  expect(runs[0]).toMatchObject({ status: 'failed', reason: expect.stringContaining('no longer exists') })
  expect(runs[5]).toMatchObject({ status: 'done' })
})

test('a paused run resumes from its checkpoint, and ends as its unbroken repeat does', async () => {
  const first = await stored('paused.urform')
  const reconstructor = { epochs: 2, embedding: 8, hidden: 8, feedForward: 8 }
  const predictor = { 'predictor.epochs': 2, 'predictor.width': 8, 'predictor.feedForward': 8 }
  await queue(first, {
    ...quick,
    system: 'reranked',
    options: { ...reconstructor, ...predictor, beamWidth: 2 },
  })
  // The reconstructor takes just under half of the run, and the reflex predictor the next.
  const pause = new AbortController()
  const progress = (_: string, fraction: number) => void (fraction > 0.5 && pause.abort())
  expect(await runQueue(first, { ...forkedJob, progress, signal: pause.signal })).toMatchObject({
    paused: true,
  })
  await first.close()

  const project = Project.open(file('paused.urform'))
  const checkpoints = () => project.read((sql) => [...checkpointsOf(sql, 1).keys()])
  expect(await checkpoints()).toContain('reconstructor/finished')
  const fractions: number[] = []
  await runQueue(project, {
    ...quietJob,
    progress: (_, fraction) => void fractions.push(fraction),
  })
  expect(fractions.find((fraction) => fraction > 0)).toBeGreaterThan(0.4)
  expect(await checkpoints()).toEqual([])

  await repeatRun(project, 1)
  await runQueue(project, quietJob)
  const [resumed, repeat] = await runsOf(project)
  expect([resumed!.status, repeat!.status]).toEqual(['done', 'done'])
  expect(resumed!.record!.notes).toContain('It resumed from a checkpoint.')
  expect(await resultsOf(project, 2)).toEqual(await resultsOf(project, 1))
  expect((await comparisonOf(project, project.node, {})).sections[0]!.rows[0]).toMatchObject({ runs: 1 })
  await project.close()
})
