import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import type { Project } from '../../src/main/project/project.ts'
import { historyOf } from '../../src/main/project/queries/steps.ts'
import type { Edit, EditOf } from '../../src/shared/lexicon/edits.ts'
import { lexiconOf } from './edits-fixture.ts'

// Ids are drawn a little past those that exist, so that edits also meet rows that are new or gone.
const upTo = (max: number) => fc.integer({ min: 1, max })
const [set, language, form] = [upTo(5), upTo(4), upTo(12)]
const member = form
const some = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { minLength: 1, maxLength: 3 })
const text = fc.constantFrom('', 'ta', 'tʰa-ku', '*ta; ku', 'ma\u0303', `"; DROP TABLE sets; --`)
const segments = fc.constantFrom(['t', 'a'], ['k', 'u', '+', 'n'])
const column = fc.oneof(language, fc.constantFrom('code', 'gloss', 'note'))
const maybe = <Item>(item: fc.Arbitrary<Item>) => fc.option(item, { nil: undefined, freq: 2 })

type Fields<Kind extends Edit['kind']> = Omit<EditOf<Kind>, 'kind'>

/** Typed by kind, so that a new kind of edit cannot be left out. */
const fields: { [Kind in Edit['kind']]: fc.Arbitrary<Fields<Kind>> } = {
  setCells: fc.record({
    cells: some(fc.record({ set, column, text })),
    newSets: maybe(some(some(fc.record({ column, text })))),
  }),
  replace: fc.record({
    replacement: fc.record({
      find: fc.constantFrom('t', 'a'),
      replace: fc.constantFrom('', 'd'),
      within: fc.oneof(language, fc.constantFrom('forms', 'gloss', 'note')),
      wholeSegments: fc.boolean(),
      sets: maybe(some(set)),
    }),
  }),
  addSet: fc.record({ gloss: text }),
  removeSets: fc.record({ sets: some(set) }),
  mergeSets: fc.record({ into: set, sets: some(set) }),
  splitSet: fc.record({ set, members: some(member) }),
  addForm: fc.record({ set, language, text }),
  changeForm: fc.record({
    form,
    text: maybe(text),
    segments: maybe(segments),
    note: maybe(text),
    loan: maybe(fc.boolean()),
  }),
  removeForms: fc.record({ forms: some(form) }),
  addMembers: fc.record({ forms: some(form), set: fc.option(set) }),
  moveMembers: fc.record({ members: some(member), to: fc.option(set) }),
  changeMember: fc.record({
    member,
    morpheme: maybe(fc.option(fc.nat(1))),
    doubtful: maybe(fc.boolean()),
    exception: maybe(fc.option(text)),
    status: maybe(fc.constantFrom('accepted', 'draft', 'superseded', 'rejected')),
    alignment: maybe(fc.option(segments)),
  }),
  preferMember: fc.record({ member }),
  addLanguage: fc.record({ name: text }),
  renameLanguage: fc.record({ language, name: text }),
  removeLanguage: fc.record({ language }),
  moveLanguage: fc.record({ language, position: fc.nat(4) }),
  hideLanguages: fc.record({ languages: some(language), hidden: fc.boolean() }),
  setTarget: fc.record({ language: fc.option(language) }),
  accept: fc.record({ set, segments, corrects: maybe(segments), keepRival: maybe(fc.boolean()) }),
  acceptMany: fc.record({ choices: fc.array(fc.record({ set, segments }), { minLength: 1, maxLength: 3 }) }),
  reject: fc.record({ set, segments }),
  reconsider: fc.record({ set, segments }),
  defer: fc.record({ set, deferred: fc.boolean() }),
  dismissProblems: fc.record({
    problems: some(fc.record({ set, form: fc.option(form), text, message: text })),
    dismissed: fc.boolean(),
  }),
}
const anyEdit = fc.oneof(
  ...Object.entries(fields).map(([kind, values]) =>
    (values as fc.Arbitrary<object>).map((rest) => ({ kind, ...rest }) as Edit),
  ),
)

/** Every row of every table but the history's own. */
function contents(project: Project) {
  return project.read((sql) => {
    const tables = sql.column<string>(
      `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT IN ('steps', 'changes', 'sqlite_sequence')`,
    )
    return JSON.stringify(tables.map((table) => [table, sql.all(`SELECT * FROM ${table} ORDER BY 1`)]))
  })
}

test('undo retraces any sequence of edits exactly, and redo repeats it', async () => {
  const effective = new Set<string>()
  const property = fc.asyncProperty(fc.array(anyEdit, { maxLength: 25, size: 'max' }), async (edits) => {
    const table = [
      'one | *ta | ta; tʰa | ku-n',
      'two | *ku | ta-ku |',
      'three | | ta | ku-n',
      'four | | | ma',
    ]
    const { project, edit } = await lexiconOf(table, ({ sets }) => {
      Object.assign(sets[0]!, { part: 'train', note: 'a note', extra: { Page: '4' } })
      sets[0]!.members[1]!.alignment = ['t', 'a', '-']
      sets[1]!.members.push({ form: 3, morpheme: 0 })
      sets[2]!.members[1]!.status = 'rejected'
    })
    const states = [await contents(project)]
    for (const change of edits) {
      await edit(change).catch((error) => expect(error).toBeInstanceOf(UserError))
      const { steps } = await project.read(historyOf)
      // An edit that is refused or changes nothing leaves neither a step nor a trace.
      if (steps.length === states.length) expect(await contents(project)).toBe(states.at(-1))
      else {
        states.push(await contents(project))
        effective.add(change.kind)
      }
    }
    for (const state of states.slice(0, -1).reverse()) {
      await project.undo()
      expect(await contents(project)).toBe(state)
    }
    for (const state of states.slice(1)) {
      await project.redo()
      expect(await contents(project)).toBe(state)
    }
    await project.close()
  })
  await fc.assert(property, { seed: 3, numRuns: 150 })
  expect([...effective].sort()).toEqual(Object.keys(fields).sort())
}, 60_000)
