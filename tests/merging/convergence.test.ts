import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import { mergeCopy } from '../../src/main/operations/merging/merge.ts'
import type { Project } from '../../src/main/project/project.ts'
import { transcriptionsOf } from '../../src/main/project/queries/transcriptions.ts'
import { anyEdit, smallLexicon } from '../project/random-edits.ts'
import { change, cloneOf, merge, rowsOf, sent, stateOf, waiting } from './support.ts'
import { fuzzed } from '../support/fuzz.ts'

const person = fc.nat(2)
const action = fc.oneof(
  { weight: 12, arbitrary: fc.record({ who: person, edit: anyEdit }) },
  { weight: 3, arbitrary: fc.record({ who: person, from: person }) },
  { weight: 2, arbitrary: fc.record({ who: person, travel: fc.constantFrom('undo', 'undo', 'redo') }) },
  { weight: 2, arbitrary: fc.record({ who: person, choice: fc.constantFrom(0, 1, 'both') }) },
)

async function threeCopies() {
  const { project } = await smallLexicon()
  return Promise.all(['A', 'B', 'C'].map((name) => cloneOf(project, name)))
}

async function act(copies: Project[], { who, edit, from, travel, choice }) {
  const project = copies[who]
  const refused = (error: unknown) => expect(error).toBeInstanceOf(UserError)
  if (edit) await change(project, edit).catch(refused)
  else if (travel) await project[travel]()
  else if (from !== undefined) await merge(project, copies[from])
  else
    for (const { id } of (await waiting(project)).slice(0, 1))
      await change(project, { kind: 'settle', disagreements: [id], choice }).catch(refused)
}

/** What every project must have, whatever was merged into it. */
async function expectSound(project: Project) {
  await waiting(project)
  expect(
    await project.read((sql) =>
      sql.column('SELECT id FROM forms WHERE id NOT IN (SELECT form_id FROM transcripts)'),
    ),
  ).toEqual([])
}

/** The rows in the same transcription, which each copy chooses for itself. */
async function shown(project: Project, name: string) {
  const transcription = await project.read((sql) =>
    sql.value<number>('SELECT id FROM transcriptions WHERE name = ?', name),
  )
  const view = await cloneOf(project, 'Reader')
  await change(view, { kind: 'chooseTranscription', transcription })
  return rowsOf(view)
}

test('after any edits, merges, undos and settlements on three copies, merges end alike in both directions, once, and converge', async () => {
  const property = fc.asyncProperty(
    fc.array(action, { maxLength: 30, size: 'max' }),
    fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    async (actions, order) => {
      const copies = await threeCopies()
      for (const each of actions) await act(copies, each)
      const [one, other, third] = order.map((index) => copies[index])
      const [before, fromOne, fromOther] = [await stateOf(one), await sent(one), await sent(other)]
      const { changes, disagreements } = await mergeCopy(one, fromOther)
      await mergeCopy(other, fromOne)
      const merged = await stateOf(one)
      expect(await stateOf(other)).toEqual(merged)
      const [{ name }] = await one.read(transcriptionsOf)
      expect(await shown(other, name)).toEqual(await shown(one, name))
      await expectSound(one)
      expect(await mergeCopy(one, fromOther)).toMatchObject({ changes: [], disagreements: 0 })
      expect(await merge(one, other)).toMatchObject({ changes: [], disagreements: 0 })

      if (changes.length + disagreements > 0) {
        await one.undo()
        expect(await stateOf(one)).toHaveLength(before.length)
        await mergeCopy(one, fromOther)
        expect(await stateOf(one)).toEqual(merged)
      }

      await merge(third, one)
      for (const copy of [one, other]) await merge(copy, third)
      for (const copy of [one, other]) expect(await stateOf(copy)).toEqual(await stateOf(third))
      await expectSound(third)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: fuzzed(25) })
})

test('no text is lost: each that a copy holds at the end is in the merged tables, or waits in a disagreement', async () => {
  const id = (max: number) => fc.integer({ min: 1, max })
  const writing = fc.oneof(
    fc
      .record({ set: id(5), column: fc.oneof(id(3), fc.constantFrom('gloss', 'note')) })
      .map((cell) => (text) => ({ kind: 'setCells', cells: [{ ...cell, text }] })),
    fc
      .record({ form: id(12), field: fc.constantFrom('text', 'note', 'source') })
      .map(({ form, field }) => (text) => ({ kind: 'changeForm', form, [field]: text })),
    id(5).map((set) => (text) => ({ kind: 'accept', set, segments: [...text] })),
    fc.constant((text) => ({ kind: 'addSet', gloss: text })),
    fc.constant((text) => ({ kind: 'stateEquivalence', name: 'h', rules: `h > ∅ ; ${text}` })),
  )
  const removal = fc.oneof(
    id(5).map((set) => () => ({ kind: 'removeSets', sets: [set] })),
    id(12).map((form) => () => ({ kind: 'removeForms', forms: [form] })),
    id(3).map((language) => () => ({ kind: 'removeLanguage', language })),
    fc
      .record({ into: id(4), set: id(4) })
      .map(({ into, set }) => () => ({ kind: 'mergeSets', into, sets: [set] })),
  )
  const edits = fc.array(fc.tuple(person, fc.oneof({ weight: 4, arbitrary: writing }, removal)), {
    maxLength: 24,
    size: 'max',
  })
  const orders = fc.array(fc.tuple(person, person), { maxLength: 4 })
  let survivors = 0
  const property = fc.asyncProperty(edits, orders, async (edits, merges) => {
    const copies = await threeCopies()
    const marks = async (project: Project) => new Set((await stateOf(project)).join().match(/zu[a-x]zu/g))
    for (const [index, [who, make]] of edits.entries())
      await act(copies, { who, edit: make(`zu${String.fromCharCode(97 + index)}zu`) })
    const written = (await Promise.all(copies.map(marks))).reduce((all, some) => all.union(some))
    for (const [who, from] of [...merges, [0, 1], [0, 2], [1, 0], [2, 0]])
      await merge(copies[who], copies[from])
    for (const copy of copies) expect(await marks(copy)).toEqual(written)
    survivors += written.size
  })
  await fc.assert(property, { seed: 2, numRuns: fuzzed(30) })
  expect(survivors).toBeGreaterThan(fuzzed(100))
})
