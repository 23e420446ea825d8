import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { fromBytes } from '../../src/main/models/urform/saved.ts'
import { openReview } from '../../src/main/operations/review/open.ts'
import { reconstruct } from '../../src/main/operations/training/reconstruct.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { Job, type Work } from '../../src/main/operations/workspace/job.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { listModels, weightsOf } from '../../src/main/project/models.ts'
import type { Project } from '../../src/main/project/project.ts'
import { WorkerPool } from '../../src/main/workers/pool.ts'
import type { Spawn } from '../../src/main/workers/protocol.ts'
import { contract } from '../../src/shared/contract.ts'
import { toySets, toyTable } from '../support/family.ts'
import { contentOf, forkedJob, projectOf, quick, quietJob, spawn } from '../support/projects.ts'
import { withSlow } from '../support/slow.ts'

test('a job shows a note once, though both runs of a training make it', async () => {
  const notes = ['Training on the CPU.', 'Set 7 gets no proposal.']
  const work: Work = async (job) => ([...notes, ...notes].forEach((note) => job.note(note)), 'Done.')
  const job = new Job('training', work, quietJob.pool, () => undefined)
  await job.finished
  expect(job.state.notes).toEqual(notes)
})

describe('a trained project', () => {
  const truth = toySets(60)
  let project: Project
  let model: number
  const open = async (set: number, more = {}) =>
    (await openReview(project, project.node, contract['review.open'].argument.parse({ set, ...more })))!

  beforeAll(async () => {
    project = await projectOf(toyTable(60, { blank: (index) => index < 5 }))
    project.pool = forkedJob.pool
    model = await trainModel(project, project.node, quick, forkedJob)
  })
  afterAll(() => project.close())

  test('learns from every protoform, and is scored on some before it learns them', async () => {
    const [report] = await project.read(listModels)
    expect(report).toMatchObject({ sets: 60, protoforms: 55, heldOut: { count: 20 } })
    const { weights } = await project.read((sql) => weightsOf(sql, model))
    expect(fromBytes(weights).counted.filter(({ protoform }) => protoform)).toHaveLength(55)
    expect(report!.heldOut!.acc).toBeGreaterThan(0.7)
  })

  test('proposes the true protoform with the reflexes that it predicts', async () => {
    const { candidates, exposure, stale } = await open(1)
    expect({ exposure, stale }).toEqual({ exposure: null, stale: false })
    expect(candidates[0]).toMatchObject({ rank: 1, segments: truth[0]!.proto, status: null })
    expect(Object.values(candidates[0]!.predicted)).toEqual(truth[0]!.reflexes)
  })

  test('marks each set that had a protoform as trained on', async () => {
    const exposures = []
    for (let set = 6; set <= 60; set++) exposures.push((await open(set)).exposure)
    expect(exposures).toEqual(Array(55).fill('trained'))
  })

  test('scores a tried form below the true one', async () => {
    const { candidates } = await open(1, { tried: [['x', 'x']] })
    expect(candidates.at(-1)).toMatchObject({ segments: ['x', 'x'], tried: true, rank: null })
    expect(candidates.at(-1)!.scores!.total).toBeLessThan(candidates[0]!.scores!.total)
  })

  test('shows proposals as stale after an edit of the reflexes, until it is undone or they are renewed', async () => {
    const retype = () =>
      applyEdit(project, { kind: 'setCells', cells: [{ set: 2, column: 2, text: 'momo momo' }] })
    await retype()
    expect((await open(2)).stale).toBe(true)
    await project.undo()
    expect((await open(2)).stale).toBe(false)
    await retype()
    expect((await open(2, { refresh: true })).stale).toBe(false)
  })

  test('keeps every decision through retraining', async () => {
    await applyEdit(project, { kind: 'accept', set: 3, segments: ['m', 'u'], model })
    await applyEdit(project, { kind: 'reject', set: 4, segments: truth[3]!.proto, model })
    await applyEdit(project, { kind: 'defer', set: 5, deferred: true })
    const decided = async () => {
      const { forms, sets } = await contentOf(project)
      return { forms, sets: sets.map((set) => ({ ...set, proposal: undefined })) }
    }
    const before = await decided()
    expect(before.forms).toContainEqual(
      expect.objectContaining({ text: 'mu', originDetail: 'Model 1 (urform, quick)' }),
    )
    await trainModel(project, project.node, { ...quick, system: 'correspondence' }, quietJob)
    expect(await decided()).toEqual(before)
    expect((await open(3)).model?.id).toBe(model + 1)
    expect((await contentOf(project)).sets[3]?.proposal?.segments).not.toEqual(truth[3]!.proto)
  })
})

test.runIf(withSlow)('the score is of sets that the model had not learned', async () => {
  // No rule leads to these protoforms, so only memory could get them right.
  const [header, ...rows] = toyTable(80)
    .trimEnd()
    .split('\n')
    .map((row) => row.split('\t'))
  const scrambled = rows.map((row, index) => row.with(2, rows[(index + 1) % 80][2]))
  const project = await projectOf([header, ...scrambled].map((row) => row.join('\t')).join('\n'))
  await trainModel(project, project.node, quick, quietJob)
  const [{ protoforms, heldOut }] = await project.read(listModels)
  expect([protoforms, heldOut!.count]).toEqual([80, 20])
  expect(heldOut!.acc).toBeLessThan(0.15)
})

test('reconstruct gives a confidence without a split', async () => {
  const project = await projectOf(toyTable(50, { blank: (index) => index < 5 }))
  const [header, ...rows] = await reconstruct(
    project,
    project.node,
    { ...quick, system: 'correspondence', top: 1 },
    quietJob,
  )
  expect(rows.map((row) => Number(row[header.indexOf('CONFIDENCE')]) > 0.3)).toEqual(Array(5).fill(true))
})

test('a model shows as many candidates as were asked for', async () => {
  const project = await projectOf(toyTable(30, { blank: (index) => index < 1 }))
  for (const top of [3, 25]) {
    await trainModel(project, project.node, { ...quick, system: 'correspondence', top }, quietJob)
    const view = await openReview(project, project.node, contract['review.open'].argument.parse({ set: 1 }))
    expect(view!.candidates).toHaveLength(top)
  }
  await project.close()
})

describe('a job that does not finish', () => {
  async function interrupted(interrupt: (job: Job, child: ReturnType<Spawn>) => void) {
    const project = await projectOf(toyTable(100))
    const before = await contentOf(project)
    const watched: Spawn = ({ message, exit }) => {
      const child: ReturnType<Spawn> = spawn({
        exit,
        message: (response) => (message(response), interrupt(job, child)),
      })
      return child
    }
    const job: Job = new Job(
      'training',
      (context) => trainModel(project, project.node, { ...quick, effort: 'thorough' }, context).then(String),
      new WorkerPool(watched),
      () => undefined,
    )
    await job.finished
    expect(await contentOf(project)).toEqual(before)
    expect(await project.read(listModels)).toEqual([])
    return job.state
  }

  test('because it is cancelled leaves the project as it was', async () => {
    expect(await interrupted((job) => void job.cancel())).toMatchObject({ status: 'cancelled' })
  })

  test('because its process dies says so, and leaves the project as it was', async () => {
    const state = await interrupted((_job, child) => child.kill())
    expect(state).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('stopped unexpectedly'),
    })
  })

  test('for want of protoforms says what to do', async () => {
    const project = await projectOf(toyTable(40, { blank: (index) => index > 2 }))
    await expect(trainModel(project, project.node, { ...quick, system: 'crf' }, quietJob)).rejects.toThrow(
      /protoforms/,
    )
  })
})
