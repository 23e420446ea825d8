import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import type { Child, Spawn } from '../../src/main/jobs/protocol.ts'
import { Job } from '../../src/main/operations/job.ts'
import { ReviewDesk } from '../../src/main/operations/review/desk.ts'
import { openReview } from '../../src/main/operations/review/open.ts'
import { trainModel } from '../../src/main/operations/train.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { listModels } from '../../src/main/project/models.ts'
import type { Project } from '../../src/main/project/project.ts'
import { contract } from '../../src/shared/contract.ts'
import { toySets, toyTable } from '../support/family.ts'
import { contentOf, projectOf, quick, quietJob, spawn } from '../support/projects.ts'

describe('a trained project', () => {
  const truth = toySets(60)
  let project: Project
  let desk: ReviewDesk
  let model: number
  const open = async (set: number, more = {}) =>
    (await openReview(desk, contract['review.open'].argument.parse({ set, ...more })))!

  beforeAll(async () => {
    project = await projectOf(toyTable(60, { blank: (index) => index < 5 }))
    desk = new ReviewDesk(project, spawn, () => undefined)
    model = await trainModel(project, quick, quietJob)
  })
  afterAll(() => desk.close())

  test('reports scores on sets that the model did not learn from', async () => {
    const [report] = await project.read(listModels)
    expect(report).toMatchObject({ sets: 52, protoforms: 47, heldOut: { count: 8 } })
    expect(report!.heldOut!.acc).toBeGreaterThan(0.7)
  })

  test('proposes the true protoform with the reflexes that it predicts', async () => {
    const { candidates, exposure, stale } = await open(1)
    expect({ exposure, stale }).toEqual({ exposure: null, stale: false })
    expect(candidates[0]).toMatchObject({ rank: 1, segments: truth[0]!.proto, status: null })
    expect(Object.values(candidates[0]!.predicted)).toEqual(truth[0]!.reflexes)
  })

  test('marks each set that had a protoform as trained on or held out', async () => {
    const exposures = []
    for (let set = 6; set <= 60; set++) exposures.push((await open(set)).exposure)
    expect(exposures.filter((exposure) => exposure === 'trained')).toHaveLength(47)
    expect(exposures.filter((exposure) => exposure === 'heldOut')).toHaveLength(8)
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
    await trainModel(project, { ...quick, seed: 2 }, quietJob)
    expect(await decided()).toEqual(before)
    expect((await open(3)).model?.id).toBe(model + 1)
    expect((await contentOf(project)).sets[3]?.proposal?.segments).not.toEqual(truth[3]!.proto)
  })
})

describe('a job that does not finish', () => {
  async function interrupted(interrupt: (job: Job, child: Child) => void) {
    const project = await projectOf(toyTable(100))
    const before = await contentOf(project)
    const watched: Spawn = ({ message, exit }) => {
      const child: Child = spawn({ exit, message: (response) => (message(response), interrupt(job, child)) })
      return child
    }
    const job: Job = new Job(
      'training',
      (context) => trainModel(project, { ...quick, effort: 'thorough' }, context).then(String),
      watched,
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
    await expect(trainModel(project, quick, quietJob)).rejects.toThrow(/protoforms/)
  })
})
