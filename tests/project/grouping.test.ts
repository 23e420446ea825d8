import { expect, test } from 'vitest'
import type { Span } from '../../src/core/cognates/wordlist.ts'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { exportProject } from '../../src/main/operations/export/exporting.ts'
import { findingDismissalTest } from '../../src/main/project/dismissals.ts'
import type { Project } from '../../src/main/project/project.ts'
import { historyOf } from '../../src/main/project/queries/steps.ts'
import { wordlistOf } from '../../src/main/project/queries/wordlist.ts'
import { folderWith } from '../formats/support.ts'
import { change, cloneOf, merge, type, waiting } from '../merging/support.ts'
import { contentOf } from '../support/projects.ts'
import { lexiconOf } from './edits-fixture.ts'

const member = (form: number, spans: Span[] | null = null) => ({ form, spans, doubtful: false })
const group = (set: number | null, ...forms: number[]) => ({
  set,
  members: forms.map((form) => member(form)),
})
const refusals = async (project: Project) => (await project.read(wordlistOf)).refusals

function bare(dataset: Dataset) {
  for (const { gloss, members } of dataset.sets)
    for (const { form } of members) dataset.forms[form]!.gloss = gloss
  dataset.sets = []
}

test('a grouping makes its sets in one step, and the same again is no step', async () => {
  const { project, edit, rows, sets } = await lexiconOf(['eye | | mata | maka', 'Eye | | | kano'], bare)
  const before = await contentOf(project)
  const grouping = {
    kind: 'groupForms' as const,
    origin: 'suggested' as const,
    groups: [group(null, 1, 2), group(null, 3)],
    loans: [{ form: 3, loan: true }],
    refusals: [[3, 1] as const],
  }
  expect((await edit(grouping)).label).toBe('Group the forms of ‘eye’')
  await edit(grouping)
  expect((await project.read(historyOf)).steps).toHaveLength(2)
  expect(await rows()).toEqual(['eye | | mata | maka', 'Eye | | | kano'])
  expect((await sets())[1]).toMatchObject({
    code: '2',
    members: [{ origin: 'suggested', form: { loan: true } }],
  })
  expect(await refusals(project)).toEqual([[1, 3]])
  await project.undo()
  expect(await contentOf(project)).toEqual(before)
})

test('only the forms that are named move, and only a set with nothing left goes', async () => {
  const { project, edit, rows } = await lexiconOf(
    ['eye | *mata | mata |', 'eye | | | maka', 'eye | | | maha', 'face | *mala | | mara'],
    ({ sets }) => void (sets[2]!.note = 'See Ray'),
  )
  await edit({ kind: 'refusePairs', pairs: [[2, 3]], refused: true })
  await edit({ kind: 'groupForms', origin: 'typed', groups: [group(1, 3, 4, 6)] })
  expect(await rows()).toEqual(['eye | *mata | mata | maka; maha; mara', 'eye | | |', 'face | *mala | |'])
  const wordlist = await project.read(wordlistOf)
  expect(wordlist.forms.map(({ concept }) => concept)).toEqual(['eye', 'eye', 'eye', 'face'])
  expect(wordlist.protoforms.map(({ set }) => set)).toEqual([1, 4])
  expect(wordlist.refusals).toEqual([])
})

test('a compound is grouped part by part', async () => {
  const { project, edit } = await lexiconOf(['tear | | wai-mata | vai'])
  const parts = async () =>
    (await project.read(wordlistOf)).judgements
      .filter(({ form }) => form === 1)
      .map(({ set, spans }) => `${set}: ${spans}`)
  const regroup = (set: number | null, spans: Span[] | null) =>
    edit({ kind: 'groupForms', origin: 'typed', groups: [{ set, members: [member(1, spans)] }] })
  await regroup(1, [[0, 3]])
  await regroup(null, [[4, 8]])
  expect(await parts()).toEqual(['1: 0,3', '2: 4,8'])
  await regroup(1, null)
  expect(await parts()).toEqual(['1: null'])
  await expect(regroup(2, null)).rejects.toThrow('no longer exist')
})

test('a member that is refused leaves its set, and its refusals go with its form', async () => {
  const { project, edit, rows } = await lexiconOf(['eye | | mata; kano | maka'])
  await edit({ kind: 'refuseMember', set: 1, form: 2 })
  expect([await rows(), await refusals(project)]).toEqual([
    ['eye | | mata | maka'],
    [
      [1, 2],
      [2, 3],
    ],
  ])
  await edit({ kind: 'removeForms', forms: [3] })
  expect(await refusals(project)).toEqual([[1, 2]])
})

test('an export says that it leaves the refusals out', async () => {
  const { project, edit } = await lexiconOf(['eye | | mata |', 'eye | | | kano'])
  await edit({ kind: 'refusePairs', pairs: [[1, 2]], refused: true })
  expect(await exportProject(project, project.node, { path: folderWith() }, { format: 'cldf' })).toContain(
    'This format leaves out pairs of forms marked as not cognate (1).',
  )
})

test('refusals merge once, whichever form is the older in each copy, and go with a form', async () => {
  const { project } = await lexiconOf(['eye | | mata |', 'ear | | |', 'nose | | |'])
  const [mine, theirs] = [await cloneOf(project, 'Ana'), await cloneOf(project, 'Ben')]
  await type(mine, 2, 3, 'kano')
  await type(theirs, 3, 3, 'isu')
  await merge(mine, theirs)
  await merge(theirs, mine)
  await change(mine, { kind: 'refusePairs', pairs: [[2, 3]], refused: true })
  await change(theirs, {
    kind: 'refusePairs',
    pairs: [
      [2, 3],
      [1, 2],
    ],
    refused: true,
  })
  await merge(mine, theirs)
  expect(await refusals(mine)).toEqual([
    [2, 3],
    [1, 3],
  ])
  await change(theirs, { kind: 'refusePairs', pairs: [[2, 3]], refused: false })
  await merge(theirs, mine)
  await change(theirs, { kind: 'refusePairs', pairs: [[2, 3]], refused: false })
  await change(mine, { kind: 'removeForms', forms: [1] })
  await merge(mine, theirs)
  expect([await refusals(mine), await waiting(mine)]).toEqual([[], []])
})

test('a finding is dismissed for just its sets, in either order', async () => {
  const { project, edit } = await lexiconOf(['eye | | mata |', 'eye | | | maka', 'eye | | | maha'])
  await edit({ kind: 'dismissFinding', finding: { kind: 'together', sets: [1, 2] }, dismissed: true })
  const dismissed = await project.read((sql) =>
    [3, 1].map((other) => findingDismissalTest(sql)({ kind: 'together', sets: [2, other] })),
  )
  expect(dismissed).toEqual([false, true])
})
