import { afterEach, describe, expect, test } from 'vitest'
import { audit } from '../../src/main/operations/review/audit.ts'
import { refitLiveModel } from '../../src/main/operations/review/live-model.ts'
import { openReview } from '../../src/main/operations/review/open.ts'
import { bulkChoices } from '../../src/main/operations/review/predictions.ts'
import { queueCounts, reviewQueue } from '../../src/main/operations/review/queue.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { reconstruct } from '../../src/main/operations/training/reconstruct.ts'
import { saveAudit } from '../../src/main/project/audits.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { listModels } from '../../src/main/project/models.ts'
import type { Project } from '../../src/main/project/project.ts'
import { contract } from '../../src/shared/contract.ts'
import { queueQuery } from '../../src/shared/review/contract.ts'
import { toySets, toyTable } from '../support/family.ts'
import { contentOf, projectOf, quick, quietJob } from '../support/projects.ts'

const truth = toySets(80)
let project: Project
afterEach(() => project.close())

async function fitted(table: string) {
  project = await projectOf(table)
  await refitLiveModel(project, project.node)
  return project
}
const open = async (set: number, more = {}) =>
  (await openReview(project, project.node, contract['review.open'].argument.parse({ set, ...more })))!
const queue = (query: object) =>
  reviewQueue(project, project.node, queueQuery.parse({ order: 'lexicon', ...query }))
const retype = (set: number, column: number, text: string) =>
  applyEdit(project, { kind: 'setCells', cells: [{ set, column, text }] })
const firstFiveBlank = toyTable(80, { blank: (index) => index < 5 })

describe('the live model', () => {
  test('proposes from the first set, says what that rests on, and claims no confidence', async () => {
    const project = await fitted(toyTable(30, { blank: () => true }))
    const view = await open(10)
    expect(view).toMatchObject({ model: { live: true }, confidence: 'unknown', basis: 'reflexes' })
    expect(view.candidates.length).toBeGreaterThan(0)
    await applyEdit(project, { kind: 'accept', set: 3, segments: truth[2]!.proto })
    await refitLiveModel(project, project.node)
    expect(await open(10)).toMatchObject({ confidence: 'unknown' })
    expect(await open(10)).not.toHaveProperty('basis')
  })

  test('learns a changed convention at once, and stays one model', async () => {
    const project = await fitted(firstFiveBlank)
    expect((await open(1)).candidates[0]?.segments).toEqual(truth[0]!.proto)
    const renamed = (proto: string[]) => proto.map((sound) => (sound === 'p' ? 'ɸ' : sound))
    const cells = truth
      .slice(5)
      .map(({ proto }, index) => ({ set: index + 6, column: 1, text: renamed(proto).join('') }))
    await applyEdit(project, { kind: 'setCells', cells })
    await refitLiveModel(project, project.node)
    expect(truth[0]!.proto).toContain('p')
    expect((await open(1)).candidates[0]?.segments).toEqual(renamed(truth[0]!.proto))
    expect(await project.read(listModels)).toMatchObject([
      { live: true, protoforms: 75, heldOut: { count: 75 } },
    ])
  })

  test('gives a confidence for an open set, and none for a set that it learned', async () => {
    await fitted(firstFiveBlank)
    expect((await open(1)).confidence).toMatchObject({ right: 25, of: 25 })
    expect(await open(6)).toMatchObject({ exposure: 'trained', confidence: null })
  })
})

test('a tried form with a sound that no protoform has is flagged', async () => {
  await fitted(firstFiveBlank)
  const { candidates } = await open(1, { tried: [[...'qapta']] })
  expect([candidates[0]?.novelties, candidates.at(-1)?.novelties]).toEqual([[], ['q', 'p t']])
})

test('the queue filters by status, language and confidence', async () => {
  const project = await fitted(firstFiveBlank)
  await applyEdit(project, { kind: 'defer', set: 2, deferred: true })
  await retype(3, 2, '')
  await refitLiveModel(project, project.node)
  expect(await queue({})).toEqual([1, 3, 4, 5])
  expect(await queue({ queue: 'deferred' })).toEqual([2])
  expect(await queue({ language: 2 })).toEqual([1, 4, 5])
  expect(await queue({ language: 2, confidence: 'high' })).toEqual([1, 4, 5])
  expect(await queue({ confidence: 'low' })).toEqual([])
  expect((await queue({ order: 'informative' })).sort()).toEqual([1, 3, 4, 5])
})

test('a filter and accepting in bulk reach every one of over 1,500 open sets', async () => {
  const [header, ...rows] = toyTable(144).trimEnd().split('\n')
  const open = Array.from({ length: 1600 }, (_, index) =>
    [`o${index}`, 'open', '', ...rows[index % 100].split('\t').slice(3)].join('\t'),
  )
  await fitted([header, ...rows, ...open].join('\n'))
  expect(await queue({ confidence: 'high' })).toHaveLength(1600)
  expect(await bulkChoices(project, project.node, [1744])).toMatchObject([
    { segments: toySets(144)[99].proto },
  ])
})

test('a word that is too long to read gets no proposal, with the reason, and teaches nothing', async () => {
  const long = ['pa', 'fo', 'pa', 'ba'].map((syllable) => syllable.repeat(30))
  const project = await fitted(
    `${firstFiveBlank}long\tlong\t\t${long.slice(1).join('\t')}\nknown\tlong\t${long.join('\t')}\n`,
  )
  const reason = 'The North form has 60 segments, and a model reads up to 48.'
  expect(await open(81)).toMatchObject({ candidates: [], unusable: expect.stringContaining(reason) })
  expect(await bulkChoices(project, project.node, [81])).toEqual([])
  expect((await open(1, { tried: [[...long[0]]] })).candidates.at(-1)).toMatchObject({ scores: null })
  const notes: string[] = []
  const job = { ...quietJob, note: (note: string) => notes.push(note) }
  const rows = await reconstruct(project, project.node, { ...quick, system: 'correspondence', top: 1 }, job)
  expect(rows.slice(1).map(([id]) => id)).toEqual(['s1', 's2', 's3', 's4', 's5'])
  expect(notes).toEqual([expect.stringContaining(`Set long gets no proposal. ${reason}`)])
})

test('accepting in bulk passes over rejected forms and decided sets, and is one step', async () => {
  const project = await fitted(firstFiveBlank)
  await applyEdit(project, { kind: 'reject', set: 2, segments: truth[1]!.proto })
  await applyEdit(project, { kind: 'defer', set: 3, deferred: true })
  const choices = await bulkChoices(project, project.node, [1, 2, 3, 6])
  expect(choices).toMatchObject([
    { set: 1, segments: truth[0]!.proto },
    { set: 2, confidence: null },
  ])
  expect(choices[1]!.segments).not.toEqual(truth[1]!.proto)
  const before = await contentOf(project)
  await applyEdit(project, { kind: 'acceptMany', choices, model: 1 })
  expect((await project.read(queueCounts, project.node)).decided).toBe(2)
  expect(await project.undo()).toBe('Accept 2 protoforms')
  expect(await contentOf(project)).toEqual(before)
})

test('the audit puts a corrupted protoform first, and Review shows its unseen candidates', async () => {
  const project = await fitted(toyTable(80))
  const wrong = truth[40]!.proto.with(0, truth[40]!.proto[0] === 'm' ? 'k' : 'm')
  await retype(41, 1, wrong.join(''))
  await refitLiveModel(project, project.node)
  const verdicts = await audit(
    await corpusOf(project, project.node),
    { ...quick, system: 'correspondence' },
    quietJob,
  )
  await project.store((sql) => saveAudit(sql, { target: 1, transcription: 1 }, verdicts))
  expect(await queue({ queue: 'suspect' })).toEqual([41])
  const { exposure, candidates } = await open(41, { audited: true })
  expect(exposure).toBe('audited')
  expect(candidates.find(({ rank }) => rank === 1)?.segments).toEqual(truth[40]!.proto)
  expect(candidates.find(({ status }) => status === 'accepted')?.segments).toEqual(wrong)
})
