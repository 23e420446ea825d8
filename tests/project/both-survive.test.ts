import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '../../src/core/errors.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import { currentTranscription, transcriptionsOf } from '../../src/main/project/queries/transcriptions.ts'
import { exportFormats } from '../../src/shared/export/formats.ts'
import { contentOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { formNamed, Sheet, waitingIn } from './exports-support.ts'
import { started } from './importing-support.ts'
import { anyEdit, smallLexicon } from './random-edits.ts'
import { fuzzed } from '../support/fuzz.ts'

const file = scratch()
let made = 0
const sets = [...'ptkmn']
const languages = ['Proto', 'Aa', 'Bb']
const word = (set: number, language: number): string => `${sets[set]}a${'lrs'[language]}a`
const table = [
  `Gloss,${languages},Notes`,
  ...sets.map(
    (letter, set) => `gloss${letter},${languages.map((_, language) => word(set, language))},note${letter}`,
  ),
].join(' / ')

const set = fc.nat(sets.length - 1)
const cell = fc.record({ set, language: fc.nat(2) })
const edits = <Kind extends string>(...kinds: Kind[]) =>
  fc.uniqueArray(fc.record({ kind: fc.constantFrom(...kinds), at: cell, to: set }), {
    maxLength: 7,
    selector: ({ kind, at }) =>
      /note|gloss|add/.test(kind) ? `${kind} ${at.set}` : word(at.set, at.language),
  })
const inFile = edits('retype', 'retype', 'note', 'gloss', 'add')
const inProject = edits('retype', 'retype', 'note', 'gloss', 'add', 'move', 'delete', 'doubt')
type EditsOf<Edits> = Edits extends fc.Arbitrary<infer Value> ? Value : never

async function editProject(project: Project, { kind, at, to }: EditsOf<typeof inProject>[number]) {
  const [set, text] = [at.set + 1, word(at.set, at.language)]
  const form = await formNamed(project, text)
  if (kind === 'note' || kind === 'gloss')
    await applyEdit(project, { kind: 'setCells', cells: [{ set, column: kind, text: `our${kind}${set}` }] })
  else if (kind === 'add')
    await applyEdit(project, { kind: 'addForm', set, language: 2, text: `${sets[at.set]}uvu` })
  else if (kind === 'retype') await applyEdit(project, { kind: 'changeForm', form, text: `${text}u` })
  else if (kind === 'delete') await applyEdit(project, { kind: 'removeForms', forms: [form] })
  else if (kind === 'doubt') await applyEdit(project, { kind: 'changeMember', member: form, doubtful: true })
  else if (to !== at.set) await applyEdit(project, { kind: 'moveMembers', members: [form], to: to + 1 })
}

/** Answers with the text that it typed, if the format has a cell for it. */
async function editFile(sheet: Sheet, { kind, at }: EditsOf<typeof inFile>[number]): Promise<string | null> {
  const [letter, text] = [sets[at.set]!, word(at.set, at.language)]
  if (kind === 'retype') return (await sheet.retype(text, `${text}i`), `${text}i`)
  if (kind !== 'add') {
    if (kind === 'note' && sheet.format === 'lingpy') return null
    const typed = `their${kind}${letter}`
    await sheet.edit(
      (rows) => rows.map((row) => row.map((old) => (old === kind + letter ? typed : old))),
      ['cognatesets'],
    )
    return typed
  }
  const typed = `${letter}ivi`
  const fields: Record<string, string> = {
    ...{ ID: `9${at.set}`, Aa: typed, DOCULECT: 'Aa', FORM: typed, COGID: String(at.set + 1) },
    ...{ Language_ID: 'Aa', Parameter_ID: `gloss${letter}`, Form: typed },
  }
  await sheet.edit((rows) => [...rows, rows[0]!.map((header) => fields[header] ?? '')], ['forms'])
  return typed
}

/** Each value of the lexicon, with its place. */
const factsOf = (project: Project) =>
  project.read((sql) =>
    sql.column<string>(
      `SELECT 'gloss ' || id || ' ' || gloss FROM sets UNION SELECT 'note ' || id || ' ' || note FROM sets
       UNION SELECT 'text ' || id || ' ' || text FROM entries
       UNION SELECT 'member ' || form_id || ' ' || set_id || ' ' || doubtful FROM memberships`,
    ),
  )

test.each(exportFormats)(
  'any edits to an export as %s and to the project meanwhile both survive',
  async (format) => {
    const property = fc.asyncProperty(
      inFile,
      inProject,
      fc.nat(7),
      fc.boolean(),
      async (theirs, ours, early, sorts) => {
        const project = await started(table)
        const sheet = await new Sheet(file(String(++made)), format).write(project)
        const exported = new Set(await factsOf(project))
        for (const edit of ours) await editProject(project, edit)
        const own = new Set(await factsOf(project))
        const typed = []
        for (const [index, edit] of theirs.entries()) {
          if (index === early) await sheet.bring(project)
          const isDeleted =
            edit.kind === 'retype' &&
            ours.some(
              ({ kind, at }) =>
                kind === 'delete' && word(at.set, at.language) === word(edit.at.set, edit.at.language),
            )
          const text = await editFile(sheet, edit)
          if (text && !isDeleted) typed.push(text)
        }
        if (sorts) await sheet.edit(([header, ...rows]) => [header!, ...rows.reverse()])
        await sheet.bring(project)

        const merged = new Set(await factsOf(project))
        expect([...own.difference(exported).difference(merged)], 'ours stay').toEqual([])
        expect([...exported.difference(own).intersection(merged)], 'nothing comes back').toEqual([])
        const [content, waiting] = [await contentOf(project), await waitingIn(project)]
        for (const text of typed) expect(JSON.stringify(content) + waiting).toContain(`"${text}"`)
        const added = theirs.filter(({ kind }) => kind === 'add').length
        const forms = [...own].filter((fact) => fact.startsWith('text')).length
        expect(content.forms).toHaveLength(forms + added)

        expect((await sheet.bring(project)).waiting).toBe(0)
        expect([await contentOf(project), await waitingIn(project)]).toEqual([content, waiting])
        await project.close()
      },
    )
    await fc.assert(property, { seed: 15, numRuns: fuzzed(format === 'xlsx' ? 8 : 15) })
  },
  120_000,
)

test.each(exportFormats)(
  'after any edits before and since, an untouched export as %s changes nothing',
  async (format) => {
    const some = fc.array(anyEdit, { maxLength: 8 })
    const property = fc.asyncProperty(some, some, async (before, since) => {
      const { project } = await smallLexicon()
      const make = async (all: typeof before) => {
        for (const edit of all) await applyEdit(project, edit).catch(refused)
      }
      await make(before)
      fc.pre((await contentOf(project)).sets.some(({ members }) => members.some(({ status }) => !status)))
      const sheet = await new Sheet(file(String(++made)), format).write(project)
      const shown = await project.read(currentTranscription)
      await make(since)
      const content = await contentOf(project)
      if (!(await project.read(transcriptionsOf)).some(({ id }) => id === shown))
        return void (await expect(sheet.bring(project)).rejects.toThrow('has been deleted since'))
      expect(
        (await sheet.bring(project)).examples.filter(({ kind }) => kind !== 'kept' && kind !== 'blank'),
      ).toEqual([])
      expect(await contentOf(project)).toEqual(content)
      await project.close()
    })
    await fc.assert(property, { seed: 15, numRuns: fuzzed(format === 'xlsx' ? 6 : 20) })
  },
  120_000,
)

function refused(error: unknown): void {
  if (!(error instanceof UserError)) throw error
}
