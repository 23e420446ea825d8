import { expect, test } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { detectionOf } from '../../src/main/operations/cognates/detection.ts'
import { datasetListing } from '../../src/main/operations/cognates/listing.ts'
import { cognateTable } from '../../src/main/operations/cognates/table.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { readPasted } from '../../src/main/formats/read.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { saveLaws } from '../../src/main/project/laws.ts'
import { Project } from '../../src/main/project/project.ts'
import { wordlistOf } from '../../src/main/project/queries/wordlist.ts'
import type { ConceptView } from '../../src/shared/cognates/contract.ts'
import { bulkEdit, sharesOf, tallyOf } from '../../src/shared/cognates/bulk.ts'
import { type Draft, draftOf, editOf, groupsOf } from '../../src/shared/cognates/draft.ts'
import { press } from '../../src/shared/cognates/keys.ts'
import { obstacleIn } from '../../src/shared/cognates/remarks.ts'
import { lexiconOf } from '../project/edits-fixture.ts'

const words = ['m a t a', 'm a t a', 'm a k a + l i', 'p o', 'p u']
const member = (form: number) => ({ form, spans: null, isJudged: false, confidence: form === 2 ? 0.4 : 0.9 })
const view: ConceptView = {
  ...{
    concept: 'eye',
    basis: '',
    isDecided: false,
    isUnreviewed: false,
    confidence: 0.5,
    doubts: [],
    protoforms: [],
  },
  forms: words.map((text, at) => ({
    ...{ id: at + 1, language: at + 1, concept: 'eye', text, gloss: '', loan: false },
    segments: text.split(' '),
  })),
  groups: [
    { set: 7, members: [4, 5].map(member) },
    { set: null, members: [1, 2, 3].map(member) },
  ],
}
const after = (...keys: string[]): Draft => keys.reduce((draft, key) => press(draft, key)!, draftOf(view))
const shape = (draft: Draft): string =>
  [...groupsOf(draft)]
    .map(([group, pieces]) => `${group}:${pieces.map(({ form }) => form).join('')}`)
    .join(' ')

test.each([
  [[], '1:123 2:45'],
  [['2'], '1:13 2:245'],
  [['n', '3'], '1:3 2:45 3:12'],
  [['e', 'Shift+1'], '1:12345'],
  [['a', ' ', 'f', ' '], '1:23 2:145'],
  [['c', '+'], '1:123 2:45 3:3'],
  [['c', '+', '='], '1:123 2:45'],
])('the keys %j give %s', (keys, groups) => expect(shape(after(...keys))).toBe(groups))

test('a draft is stored with its set, parts, marks and the refusals that still hold', () => {
  const edit = editOf(view, after('n', '3', 'c', '+', 'g', 'd', 'e', 'l', 'Shift+1'), false)
  expect(edit.groups.map(({ set }) => set)).toEqual([7, null, null])
  expect(edit.groups[2]!.members).toEqual([{ form: 3, spans: [[5, 7]], doubtful: true }])
  expect(edit.groups[0]!.members[0]).toEqual({ form: 3, spans: [[0, 4]], doubtful: false })
  expect(edit).toMatchObject({ loans: [{ form: 4, loan: true }], refusals: [[2, 3]] })
})

test('accepting many takes the certain forms, and leaves none as a false set of one', () => {
  const groups = [[1, 2], [3, 4], [5]].map((forms) => ({ set: null, members: forms.map(member) }))
  const shares = sharesOf([{ ...view, groups }], 0.8)
  expect(bulkEdit(shares).groups.map(({ members }) => members.map(({ form }) => form))).toEqual([[3, 4], [5]])
  expect(tallyOf(sharesOf([view], 0))).toEqual({ forms: 5, wrong: 1 })
})

async function imported(): Promise<{ project: Project; dataset: Dataset }> {
  const rows = ['ID DOCULECT CONCEPT IPA COGID', 'a A eye mata 40', 'b B eye zuli 40', 'c C eye mata ']
  rows.push('d A hand lima ', 'e B hand lima ', 'f A moon malama ', 'g B  tiku ')
  const reading = await readPasted(rows.join('\n').replaceAll(' ', '\t'), {})
  const project = Project.inMemory()
  await addReading(project, 'words.tsv', reading)
  return { project, dataset: reading.dataset }
}

test('a file is the same wordlist as its project, and every form gets a row', async () => {
  const { project, dataset } = await imported()
  const listing = datasetListing(dataset)
  expect(listing.wordlist).toEqual(await project.read(wordlistOf))
  const rows = cognateTable(listing, await detectionOf(project).ask('suggestions')).slice(1)
  const sets = Object.fromEntries(rows.map(([id, set]) => [id, set])) as Record<string, string>
  expect(sets).toMatchObject({ a: '40', b: '40', d: sets.e })
  expect(new Set([sets.a, sets.d, sets.f, sets.g]).size).toBe(4)
})

test('the queue has the shared concepts, and follows an acceptance and its undo', async () => {
  const { project } = await imported()
  const detection = detectionOf(project)
  const before = await detection.ask('overview')
  expect(before).toMatchObject({ lone: 1, queue: [{ isDecided: false }, { isDecided: false }] })
  await applyEdit(project, bulkEdit(sharesOf(await detection.ask('undecided'), 0)))
  expect(await detection.ask('undecided')).toEqual([])
  await project.undo()
  const bases = ({ queue }: typeof before): string[] => queue.map(({ basis }) => basis).sort()
  expect(bases(await detection.ask('overview'))).toEqual(bases(before))
})

test('a concept that was accepted in bulk teaches once it is confirmed', async () => {
  const { project } = await imported()
  const detection = detectionOf(project)
  await applyEdit(project, bulkEdit(sharesOf(await detection.ask('undecided'), 0)))
  const hand = (await detection.ask('concept', 'hand'))!
  expect(hand).toMatchObject({ isDecided: true, isUnreviewed: true })
  await applyEdit(project, editOf(hand, draftOf(hand), true))
  expect(await detection.ask('concept', 'hand')).toMatchObject({ isDecided: true, isUnreviewed: false })
  expect(await detection.ask('concept', 'eye')).toMatchObject({ isUnreviewed: true })
})

test.each([
  [['b', 'Shift+1'], ['eye | *mata; *maka | mata | maka']],
  [
    ['b', '1'],
    ['eye | *mata | mata | maka', 'eye | *maka | |'],
  ],
  [
    ['b', 'Shift+1', 'b', '2'],
    ['eye | *mata | mata |', 'eye | *maka | | maka'],
  ],
])('with a protoform in each set, the keys %j store %j', async (keys, stored) => {
  const { project, edit, rows } = await lexiconOf(['eye | *mata | mata |', 'eye | *maka | | maka'])
  const eye = (await detectionOf(project).ask('concept', 'eye'))!
  await edit(
    editOf(
      eye,
      keys.reduce((draft, key) => press(draft, key)!, draftOf(eye)),
      false,
    ),
  )
  expect(await rows()).toEqual(stored)
})

test('the sound laws draw a form to the set whose protoform gives it', async () => {
  const { project } = await lexiconOf(['eye | *pitu | pitu |', 'eye | | | hes'], (dataset) => {
    dataset.forms[2]!.gloss = 'eye'
    dataset.sets.pop()
  })
  const eye = async () => (await detectionOf(project).ask('concept', 'eye'))!
  expect((await eye()).groups).toHaveLength(2)
  await project.write('Laws', (sql) => saveLaws(sql, project.node, 3, 'p > h\nt > s\ni > e\nu > ∅'))
  expect(await eye()).toMatchObject({
    groups: [{ set: 1 }],
    protoforms: [{ derived: { 3: ['h', 'e', 's'] } }],
  })
})

test('forms without segments are the obstacle that is named', async () => {
  const { project } = await lexiconOf(['eye | | mata | maka'], ({ forms }) => void (forms[1]!.segments = []))
  const { summary } = await detectionOf(project).ask('overview')
  expect(obstacleIn(summary)).toMatch(/too few have segments/)
})
