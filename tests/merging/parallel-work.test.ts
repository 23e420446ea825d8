import { describe, expect, test } from 'vitest'
import { readPasted } from '../../src/main/formats/read.ts'
import { makeChange } from '../../src/main/operations/correspondences/changes.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { mergeCopy, readCopy } from '../../src/main/operations/merging/merge.ts'
import { saveCopy } from '../../src/main/operations/sharing/copy.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { Project } from '../../src/main/project/project.ts'
import type { PatternChange } from '../../src/shared/correspondences/contract.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { scratch } from '../support/scratch.ts'
import { change, cloneOf, merge, rowsOf, sent, stateOf, type, waiting } from './support.ts'

const file = scratch()
const clones = async (project: Project) => [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
const coauthors = async (table: string[]) => clones((await lexiconOf(table)).project)
const column = (project: Project, query: string) => project.read((sql) => sql.column(query))

/** The two copies cross in the post, and must end alike. */
async function exchange(a: Project, b: Project) {
  const [fromA, fromB] = [await sent(a), await sent(b)]
  await mergeCopy(a, fromB)
  await mergeCopy(b, fromA)
  expect(await stateOf(b)).toEqual(await stateOf(a))
}

async function take(project: Project, rows: string[]) {
  await addReading(project, 'source.tsv', { ...(await readPasted(rows.join('\n'), {})), keepsTarget: true })
}

async function sideWith(project: Project, author: string) {
  const all = await waiting(project)
  const choice = all.map(({ options }) => options.findIndex((option) => option.author === author))
  await change(project, { kind: 'settle', disagreements: all.map(({ id }) => id), choice })
}

describe('a corrected source that both import', () => {
  const first = ['West\tEast\tNorth', 'notte\tnoche\tnoapte', 'otto\tocho\topt', 'latte\tleche\tlapte']

  test('brings its new sets once, though they have no gloss, got other IDs, and were corrected since', async () => {
    const project = Project.inMemory()
    await take(project, first)
    const [a, b] = await clones(project)
    await change(a, { kind: 'addSet', gloss: 'chest' })
    for (const each of [a, b]) await take(each, [...first, 'fato\thecho\tfapt'])
    await change(b, { kind: 'changeForm', form: 10, text: 'fatto' })
    await exchange(a, b)
    expect([
      (await rowsOf(a))
        .slice(3)
        .map((row) => row.slice(2))
        .sort(),
      await waiting(a),
    ]).toEqual([['chest | | |', '| fatto | hecho | fapt'], []])
  })
})

describe('sets that are regrouped', () => {
  const table = ['night | | notte; sera | noche; tarde', 'dark | | buio | oscuro']

  test('stay apart where each splits off other words, and are one where both split alike', async () => {
    for (const [members, rows] of [
      [[2], ['night | | notte |', 'night | | sera |', 'night | | | noche; tarde']],
      [[1], ['night | | notte |', 'night | | sera | noche; tarde']],
    ]) {
      const [a, b] = await coauthors(table.slice(0, 1))
      await change(a, { kind: 'splitSet', set: 1, members: [1] })
      await change(b, { kind: 'splitSet', set: 1, members })
      await exchange(a, b)
      expect((await rowsOf(a)).map((row) => row.slice(2)).sort()).toEqual(rows)
    }
  })

  test.each(['A', 'B'])(
    'lose no word where each merges them the other way, and %s prevails',
    async (author) => {
      const [a, b] = await coauthors(table)
      await change(a, { kind: 'mergeSets', into: 1, sets: [2] })
      await change(b, { kind: 'mergeSets', into: 2, sets: [1] })
      await exchange(a, b)
      await sideWith(a, author)
      expect(await column(a, 'SELECT set_id FROM memberships')).toEqual(Array(6).fill(author === 'A' ? 1 : 2))
      expect(await waiting(a)).toEqual([])
    },
  )

  test('are asked about apart from a deleted language that needs them', async () => {
    const [a, b] = await coauthors(table)
    await change(a, { kind: 'mergeSets', into: 1, sets: [2] })
    await change(a, { kind: 'removeLanguage', language: 3 })
    await change(b, { kind: 'addForm', set: 2, language: 2, text: 'scuro' })
    await change(b, { kind: 'changeForm', form: 3, note: 'Check' })
    await exchange(a, b)
    expect((await waiting(a)).map(({ subject }) => subject)).toEqual(['language', 'set'])
    await sideWith(a, 'A')
    expect(await rowsOf(a)).toEqual(['1 night; dark | | notte; sera; buio; scuro'])
  })

  test('take along what the other has added to the set that was merged away', async () => {
    const [a, b] = await coauthors(table)
    await type(a, 2, 'note', 'Poetic')
    await change(a, { kind: 'mergeSets', into: 1, sets: [2] })
    await change(b, { kind: 'addForm', set: 2, language: 2, text: 'scuro' })
    await type(b, 2, 'gloss', 'darkness')
    await exchange(a, b)
    expect((await waiting(b))[0].options[1]).toMatchObject({ author: 'A', mergedInto: '1 ‘night; dark’' })
    await sideWith(b, 'A')
    expect(await rowsOf(b)).toEqual([
      '1 night; dark; darkness | | notte; sera; buio; scuro | noche; tarde; oscuro',
    ])
    expect(await column(b, 'SELECT note FROM sets')).toEqual(['Poetic'])
  })
})

describe('drafts from patterns', () => {
  const table = ['five | | rima | lima', 'two | | rua | lua']
  const assign = (project: Project, change: PatternChange) =>
    makeChange(project, project.node, { change, offered: false })
  const protoforms = (project: Project) =>
    column(project, `SELECT text || ' ' || status FROM all_members WHERE language_id = 1 ORDER BY set_id`)
  async function draft(project: Project, liquid: string) {
    await assign(project, { kind: 'suggest', least: 1 })
    await assign(project, { kind: 'rename', from: (await protoforms(project))[0][0], to: liquid })
  }

  test('are one to a set where both have drafted, and none where one has accepted a protoform', async () => {
    const [a, b] = await coauthors(table)
    await draft(a, 'd')
    await change(a, { kind: 'accept', set: 2, segments: [...'nua'] })
    await draft(b, 'ɾ')
    await exchange(a, b)
    expect(await protoforms(a)).toEqual(['ɾima draft', 'nua accepted'])
    expect((await waiting(a)).map(({ options }) => options[0].text)).toEqual(['*ɾ\nfor West r : East l'])
  })

  test('keep no deleted set', async () => {
    const [a, b] = await coauthors(table)
    await draft(a, 'd')
    await change(b, { kind: 'removeSets', sets: [2] })
    await exchange(a, b)
    expect([await rowsOf(a), await waiting(a)]).toEqual([['1 five | dima | rima | lima'], []])
  })

  test('change no protoform that the other has accepted or replaced meanwhile', async () => {
    const { project } = await lexiconOf(table)
    await draft(project, 'd')
    const [a, b] = await clones(project)
    await change(a, { kind: 'accept', set: 1, segments: [...'dima'] })
    await change(a, { kind: 'accept', set: 2, segments: [...'nua'] })
    await assign(b, { kind: 'rename', from: 'd', to: 'ɾ' })
    const third = await cloneOf(b, 'C')
    await exchange(a, b)
    await merge(third, a)
    for (const copy of [a, third])
      expect([await protoforms(copy), await waiting(copy)]).toEqual([['dima accepted', 'nua accepted'], []])
  })

  test('give way without a question to the same form accepted in a copy to share', async () => {
    const [a, b] = await coauthors(table)
    await assign(a, { kind: 'suggest', least: 1 })
    await assign(a, { kind: 'accept', regularity: 0 })
    await assign(b, { kind: 'suggest', least: 1 })
    await saveCopy(a, { path: file('shared.urform') }, { notes: true })
    await mergeCopy(b, await readCopy(b, file('shared.urform')))
    expect([await protoforms(b), await waiting(b)]).toEqual([await protoforms(a), []])
  })
})

test('corrections in a set with a kept alignment are no realigning, and the columns follow the form that is taken', async () => {
  const { project } = await lexiconOf(['night | | notte | note'])
  await change(project, { kind: 'changeMember', member: 1, alignment: [...'notte'] })
  await change(project, { kind: 'changeMember', member: 2, alignment: [...'not-e'] })
  const [a, b] = await clones(project)
  await type(a, 1, 2, 'nutte')
  await type(a, 1, 3, 'nota')
  await type(b, 1, 3, 'noti')
  await exchange(a, b)
  expect((await waiting(b)).map(({ subject }) => subject)).toEqual(['form'])
  await sideWith(b, 'A')
  expect(await column(b, 'SELECT columns FROM alignments ORDER BY membership_id')).toEqual([
    'n u t t e',
    'n o t - a',
  ])
})

test('taking a file’s value for one kept column leaves the others', async () => {
  const project = Project.inMemory()
  const source = (folio: string, tape: string) => [
    'ID\tDOCULECT\tCONCEPT\tFORM\tCOGID\tFOLIO\tTAPE',
    `1\tWest\tnight\tnotte\t1\t${folio}\t${tape}`,
    '2\tEast\tnight\tnoche\t1\t9\tT9',
  ]
  await take(project, source('1', 'T1'))
  const [a, b] = await clones(project)
  await take(b, source('2', 'T2'))
  await merge(a, b)
  await take(a, source('3', 'T3'))
  expect(await waiting(a)).toHaveLength(2)
  await sideWith(a, 'source.tsv')
  expect(await column(a, 'SELECT extra FROM forms WHERE id = 1')).toEqual(['{"FOLIO":"3","TAPE":"T3"}'])
})

test('of two generated transcripts the later stands, and a corrected one before either', async () => {
  const [a, b] = await coauthors(['night | | notte | noche'])
  function generate(project: Project, ...texts: string[]) {
    const made = texts.map((text, at) => ({
      form: at + 1,
      text,
      segments: text,
      generated: true,
      stamp: 's',
    }))
    return applyEdit(project, { kind: 'transcribe', name: 'IPA', into: 'IPA', source: 1, recipe: {}, made })
  }
  await generate(a, 'note', 'noke')
  await change(a, { kind: 'changeForm', form: 1, text: 'nɔtte' })
  await generate(b, 'nute', 'notʃe')
  await exchange(a, b)
  expect([await rowsOf(a), await waiting(a)]).toEqual([['1 night | | nɔtte | notʃe'], []])
})
