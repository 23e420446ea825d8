import { readFileSync } from 'node:fs'
import { inflateSync } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { readSource } from '../../src/main/formats/read.ts'
import { exportProject } from '../../src/main/operations/export/exporting.ts'
import { addReading, importInto } from '../../src/main/operations/import/importing.ts'
import { runQueue } from '../../src/main/operations/lab/queue.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { audit } from '../../src/main/operations/review/audit.ts'
import { saveCopy } from '../../src/main/operations/sharing/copy.ts'
import { corpusOf } from '../../src/main/operations/training/corpus.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { updateModel } from '../../src/main/operations/training/update.ts'
import { auditedCount, saveAudit } from '../../src/main/project/audits.ts'
import { baselinesOf } from '../../src/main/project/datasets/baselines.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { storeTranscripts } from '../../src/main/project/edits/transcriptions.ts'
import { saveAcceptedError } from '../../src/main/project/lab/leniency.ts'
import { saveCheckpoint, saveRecord } from '../../src/main/project/lab/runs.ts'
import { listModels, removeModel, saveProposal } from '../../src/main/project/models.ts'
import { changePatterns, postulatesOf } from '../../src/main/project/patterns.ts'
import { Project } from '../../src/main/project/project.ts'
import { sharingRules } from '../../src/main/project/sharing/copy.ts'
import type { Edit } from '../../src/shared/lexicon/edits.ts'
import type { Recipe } from '../../src/shared/transcriptions/contract.ts'
import { counting, queue, runsOf, splitTable } from '../lab/support.ts'
import { copyOfFormat1 } from '../released/support.ts'
import { contentOf, quick, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const formerRelease = copyOfFormat1()
let made = 0

/** Each secret form has a letter of its own, which shows however the form is cut into segments. */
const rows = [
  'x1\ttrain\tplain\tpaka\tfoⱱo\tpaha\tbaka\tnoteToErase\tcellOfKeptSet\tremarkToKeep\t',
  'secretCode\ttrain\tsecretGloss\tpaꞎa\tfoꞎo\tpaꞎa\tbaꞎa\tnoteOfSet\tcellOfSet\t\t',
  'x3\tdev\toldGloss\ttaᶑa\tsoko (noteOnForm)\ttaha\tdaka\tnoteToKeep\t\t\tᶘa',
]
const table = splitTable
  .trimEnd()
  .split('\n')
  .map((line, index) => line + (index === 0 ? '\tNotes\tCategory\tMy remarks\tSecretish' : '\t\t\t\t'))
  .concat(rows)
  .join('\n')

async function projectFrom(text = table): Promise<{ project: Project; source: string }> {
  const source = file(`source ${++made}.tsv`, text)
  const reading = await readSource(source, { proto: 'Proto' })
  return { project: await importInto(file(`${made}.urform`), source, reading), source }
}

async function copyOf(project: Project, notes = true): Promise<{ path: string; remarks: string[] }> {
  const path = file(`copy ${++made}.urform`)
  return { path, remarks: await saveCopy(project, { path }, { notes }) }
}

/** Those of `words` that a closed project holds: in its bytes, or in any value that is deflated or in base64. */
function found(path: string, words: readonly string[]): string[] {
  const bytes = readFileSync(path)
  const database = new Sqlite(bytes)
  const tables = database.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all()
  const values = tables.flatMap((name) => database.prepare(`SELECT * FROM ${name}`).raw().all().flat())
  const opened = values.flatMap((value) => {
    const plain = typeof value === 'string' ? Buffer.from(value, 'base64') : value
    if (!Buffer.isBuffer(plain)) return []
    try {
      return inflateSync(plain)
    } catch {
      return Buffer.from(value as string)
    }
  })
  const all = Buffer.concat([bytes, ...opened])
  return words.filter((word) => all.includes(word))
}

async function idOf(project: Project, table: string, where: string, column = 'id'): Promise<number> {
  return (await project.read((sql) => sql.value<number>(`SELECT ${column} FROM ${table} WHERE ${where}`)))!
}

const retype = async (project: Project, from: string, text: string) =>
  applyEdit(project, { kind: 'changeForm', form: await idOf(project, 'entries', `text = '${from}'`), text })

/** Deletes or overwrites one thing of every kind that the source brought. */
async function erase(project: Project): Promise<void> {
  const set = (code: string) => idOf(project, 'sets', `code = '${code}'`)
  const edits: Edit[] = [
    { kind: 'removeForms', forms: [await idOf(project, 'entries', `text = 'foⱱo'`)] },
    { kind: 'removeSets', sets: [await set('secretCode')] },
    { kind: 'removeLanguage', language: await idOf(project, 'languages', `name = 'Secretish'`) },
    { kind: 'changeForm', form: await idOf(project, 'entries', `note = 'noteOnForm'`), note: '' },
    { kind: 'setCells', cells: [{ set: await set('x1'), column: 'note', text: '' }] },
    { kind: 'setCells', cells: [{ set: await set('x3'), column: 'gloss', text: 'new' }] },
  ]
  for (const edit of edits) await applyEdit(project, edit)
  await retype(project, 'taᶑa', 'taka')
}

const erased = [
  ...['ⱱ', 'ꞎ', 'ᶑ', 'ᶘ', 'Secretish', 'secretCode', 'secretGloss', 'oldGloss'],
  ...['noteToErase', 'noteOfSet', 'noteOnForm', 'cellOfSet'],
]

async function compute(project: Project): Promise<void> {
  await trainModel(project, project.node, counting, quietJob)
  const corpus = await corpusOf(project, project.node)
  const verdicts = await audit(corpus, counting, quietJob)
  await project.store((sql) => saveAudit(sql, corpus, verdicts))
  await queue(project, counting)
  await runQueue(project, quietJob)
}

test('every table says what a copy gets of it', async () => {
  const tables = await Project.inMemory().read((sql) =>
    sql.column<string>(
      `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
    ),
  )
  expect(Object.keys(sharingRules).sort()).toEqual(tables.sort())
})

test('a copy holds nothing that was deleted, overwritten or undone', async () => {
  const { project } = await projectFrom()
  await compute(project)
  await queue(project, { ...counting, seed: 2 })
  const [done, waiting] = await runsOf(project)
  await project.store((sql) => {
    saveRecord(sql, waiting!.id, done!.record!)
    saveCheckpoint(sql, waiting!.id, 'epoch', Buffer.from('f o ⱱ o'))
  })
  const [set, secretish, spelled] = [
    await idOf(project, 'sets', `code = 'x3'`),
    await idOf(project, 'languages', `name = 'Secretish'`),
    await idOf(project, 'entries', `text = 'taᶑa'`),
  ]
  await project.write('A step with a secretLabel', async (sql) => {
    saveAcceptedError(sql, { set, protoform: 'taᶑa', proposal: 'tata', category: 'secretCategory' })
    const signatures = [{ reflexes: { 2: 's', [secretish]: 'ᶘ' } }]
    await changePatterns(
      sql,
      { postulates: [{ id: null, signatures, proto: 't', splits: [] }], drafts: [], accepted: [] },
      project.node,
    )
    const transcript = { form: spelled, text: 'tala', segments: 't a l a', generated: true }
    await storeTranscripts(sql, {
      into: 'Phonemic',
      source: 1,
      recipe: {} as Recipe,
      made: [{ ...transcript, stamp: 'taᶑa\tt a ᶑ a' }],
    })
    sql.run('UPDATE project SET transcription_id = 1')
  })
  await erase(project)
  await retype(project, 'daka', 'undoneForm')
  await project.undo()

  const { path, remarks } = await copyOf(project)
  const content = await contentOf(project)
  const [{ location, marks = [] }] = await project.read(baselinesOf)
  await project.close()
  const secrets = [...erased, 'secretLabel', 'secretCategory', 'undoneForm', location, ...marks]
  expect(found(project.path, secrets)).toEqual(secrets)
  expect(found(path, [...secrets, file('')])).toEqual([])
  expect(remarks.join('\n')).toMatch(/^Models left out.*Model 1.*\nThe lab’s runs.*: 2\.\nThe audit.*: 63\.$/)

  const copy = Project.open(path)
  const sets = content.sets.map((each) => ({ ...each, proposal: undefined }))
  expect(await contentOf(copy)).toEqual({ ...content, sets })
  expect(await copy.undo()).toBeNull()
  expect(await copy.read(postulatesOf, copy.node)).toMatchObject([
    { signatures: [{ reflexes: { 2: 's' } }], proto: 't' },
  ])
  expect(await copy.read((sql) => sql.all('PRAGMA foreign_key_check'))).toEqual([])
  await copy.write('Switch', (sql) => sql.run('UPDATE project SET transcription_id = 2'))
  expect(await copy.read((sql) => sql.column('SELECT transcript FROM entries'))).toEqual(['outdated'])
  await copy.close()
})

test('notes stay unless they are to be left out', async () => {
  const { project } = await projectFrom()
  await setLaws(project, project.node, [{ language: 2, text: '; lawHeading\np > f ; lawComment' }])
  const notes = ['noteToKeep', 'noteOnForm', 'remarkToKeep', 'lawHeading', 'lawComment']
  const others = ['cellOfKeptSet', 'p > f']
  expect(found((await copyOf(project)).path, [...notes, ...others])).toEqual([...notes, ...others])
  const { path, remarks } = await copyOf(project, false)
  expect(found(path, [...notes, ...others])).toEqual(others)
  expect(remarks).toEqual([
    'Kept columns left out as notes: My remarks.',
    'Kept columns that stay in the copy: Category.',
  ])
  await project.close()
})

test('a corrected source is merged into a copy, and undoes no edit', async () => {
  const { project, source } = await projectFrom()
  await retype(project, 'taᶑa', 'taka')
  await applyEdit(project, { kind: 'removeForms', forms: [await idOf(project, 'entries', `text = 'foⱱo'`)] })
  const set = await idOf(project, 'sets', `code = 'x1'`)
  await applyEdit(project, { kind: 'setCells', cells: [{ set, column: 'note', text: '' }] })
  const copy = Project.open((await copyOf(project)).path)
  await expect(
    exportProject(copy, copy.node, { path: source, force: true }, { format: 'tsv' }),
  ).rejects.toThrow('imported from it')

  const corrected = file('corrected.tsv', table.replace('soko (', 'sokko ('))
  for (const each of [project, copy])
    await addReading(each, corrected, await readSource(corrected, { proto: 'Proto' }))
  const content = await contentOf(copy)
  expect(content).toEqual(await contentOf(project))
  expect(JSON.stringify(content)).toContain('sokko')
  expect(JSON.stringify(content)).not.toMatch(/ⱱ|ᶑ|noteToErase|withheld/)
  await Promise.all([project.close(), copy.close()])
})

describe('what was computed', () => {
  test('stays while it holds nothing that is gone', async () => {
    const { project } = await projectFrom()
    await erase(project)
    await compute(project)
    const { path, remarks } = await copyOf(project)
    expect(remarks).toEqual([])
    const copy = Project.open(path)
    for (const read of [listModels, auditedCount])
      expect(await copy.read(read, copy.node)).toEqual(await project.read(read, project.node))
    expect(await runsOf(copy)).toMatchObject([{ status: 'done' }])
    await copy.close()
    expect(found(path, erased)).toEqual([])

    await applyEdit(project, { kind: 'setCells', cells: [], newSets: [[{ column: 2, text: 'fo' }]] })
    const set = await idOf(project, 'members', `text = 'fo'`, 'set_id')
    const candidates = [{ segments: ['p', 'ᶚ'], score: 0, beamRank: 1, beamScore: 0, reflexScore: 0 }]
    await project.store((sql) => saveProposal(sql, 1, set, { evidence: 'of an earlier form', candidates }))
    const later = await copyOf(project)
    expect(later.remarks).toEqual([expect.stringMatching(/^The lab’s runs/)])
    expect(found(later.path, ['ᶚ', 'Model 1'])).toEqual(['Model 1'])
    await project.close()
  })

  test('goes if it was updated from a model that held what is gone', async () => {
    // The header, and as few sets as a network learns from.
    const few = table.split('\n').slice(0, 21).join('\n')
    const { project } = await projectFrom(`${few}\nx4\ttrain\topen\t\tfoᶚo\tpaha\tbaka\t\t\t\t`)
    const first = await trainModel(project, project.node, quick, quietJob)
    await retype(project, 'foᶚo', 'foko')
    await updateModel(project, project.node, quietJob)
    await project.store((sql) => removeModel(sql, first))
    const { path } = await copyOf(project)
    await project.close()
    expect(found(path, ['ᶚ'])).toEqual([])
  })
})

test('a project of format 1 is copied whole', async () => {
  const project = Project.open(formerRelease)
  const copy = Project.open((await copyOf(project)).path)
  const [original, copied] = [await contentOf(project), await contentOf(copy)]
  expect(copied).toEqual({ ...original, sets: original.sets.map((set) => ({ ...set, proposal: undefined })) })
  for (const name of [
    'transcripts',
    'alignments',
    'profiles',
    'patterns',
    'laws',
    'pardons',
    'parts',
    'imports',
  ]) {
    const count = (each: Project) => each.read((sql) => sql.value(`SELECT count(*) FROM ${name}`))
    expect(await count(copy), name).toBe(await count(project))
  }
  await Promise.all([project.close(), copy.close()])
})

test('a copy replaces no project, not even an earlier copy', async () => {
  const { project } = await projectFrom()
  const { path } = await copyOf(project)
  await expect(saveCopy(project, { path, force: true }, { notes: true })).rejects.toThrow('never replaces')
  await expect(saveCopy(project, { path: project.path }, { notes: true })).rejects.toThrow('being read')
  await project.close()
})

test('what a project itself forgets does not linger in its free pages', async () => {
  const { project } = await projectFrom()
  const form = await idOf(project, 'entries', `text = 'daka'`)
  await applyEdit(project, { kind: 'changeForm', form, note: 'secondThoughts '.repeat(3000) })
  await project.undo()
  await retype(project, 'daka', 'dakka')
  await project.close()
  expect(found(project.path, ['secondThoughts'])).toEqual([])
})
