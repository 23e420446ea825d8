import { describe, expect, test } from 'vitest'
import { columnsOf, keyColumns, tableRules, unmergedTables, wholeRow } from '../../src/core/merging/tables.ts'
import { readPasted } from '../../src/main/formats/read.ts'
import { makeChange } from '../../src/main/operations/correspondences/changes.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { mergeCopy } from '../../src/main/operations/merging/merge.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { extractDataset } from '../../src/main/project/datasets/extract.ts'
import { lawTexts } from '../../src/main/project/laws.ts'
import { headOf } from '../../src/main/project/log/recording.ts'
import { postulatesOf } from '../../src/main/project/patterns.ts'
import { profileOf } from '../../src/main/project/profiles.ts'
import { Project } from '../../src/main/project/project.ts'
import { protoformsOf } from '../../src/main/project/queries/protoforms.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { change, cloneOf, merge, rowsOf, sent, stateOf, type, waiting } from './support.ts'

const table = ['night | *nokte | notte | noche', 'eight | | otto | ocho']

async function coauthors() {
  const { project } = await lexiconOf(table)
  return [await cloneOf(project, 'A'), await cloneOf(project, 'B')]
}

/** Each disagreement in a line, with its options by author. */
const queue = async (project: Project) =>
  (await waiting(project)).map(
    ({ place, subject, options }) =>
      `${place}, ${subject}: ${options
        .map(({ author, text }) => `${author} ${text}`.trim())
        .sort()
        .join(' / ')}`,
  )

async function side(project: Project, author: string) {
  const [{ id, options }] = await waiting(project)
  await change(project, {
    kind: 'settle',
    disagreements: [id],
    choice: options.findIndex((option) => option.author === author),
  })
}
const laws = (project: Project, text: string) => setLaws(project, project.node, [{ language: 2, text }])
const noteOf = (project: Project) => project.read((sql) => sql.value('SELECT note FROM sets WHERE id = 1'))

test('every table and every column says how it merges', async () => {
  const columns = await Project.inMemory().read((sql) =>
    sql.all<{ table: string; column: string }>(
      `SELECT tables.name AS "table", columns.name AS "column" FROM main.sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
       WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'`,
    ),
  )
  const undeclared = columns.filter(
    ({ table, column }) =>
      !unmergedTables.includes(table) &&
      !(table in tableRules && ['id', ...keyColumns(table), ...columnsOf(table, wholeRow)].includes(column)),
  )
  // What the window shows is each copy's own choice.
  expect(undeclared.map(({ table, column }) => `${table}.${column}`).sort()).toEqual([
    'languages.hidden',
    'project.split_id',
    'project.transcription_id',
  ])
})

describe('what only one side changed', () => {
  test('is taken, of every kind, in one step that undoes', async () => {
    const [a, b] = await coauthors()
    await type(a, 1, 2, 'notti')
    await change(b, { kind: 'changeForm', form: 2, note: 'Tuscan' })
    await change(b, { kind: 'accept', set: 2, segments: [...'okto'] })
    await change(b, { kind: 'setProfile', language: 3, rules: [{ grapheme: 'ch', output: 'tʃ' }] })
    await change(b, { kind: 'addLanguage', name: 'North' })
    await change(a, { kind: 'addLanguage', name: 'South' })
    await type(b, 2, 4, 'opt')
    await laws(b, 'k > t / _ t')
    await makeChange(b, b.node, { change: { kind: 'suggest', least: 1 }, offered: false })
    const { rows, protoform, aside } = (await askAnalysis(b, b.node, 'alignment', 2))!
    await change(b, {
      kind: 'keepAlignment',
      set: 2,
      aside,
      rows: [...rows, protoform].map(({ member, cells }) => ({ member, cells })),
    })
    const before = await rowsOf(a)

    expect(await merge(a, b)).toMatchObject({ authors: ['B'], disagreements: 0 })
    const { languages, forms } = await a.read(extractDataset, a.node)
    expect(forms[1]).toMatchObject({ text: 'notti', note: 'Tuscan' })
    expect(languages[forms.find(({ text }) => text === 'opt')!.language].name).toBe('North')
    expect(await a.read(lawTexts, a.node)).toEqual(new Map([[2, 'k > t / _ t']]))
    expect(await a.read(profileOf, 3)).toHaveLength(1)
    expect(await askAnalysis(a, a.node, 'alignment', 2)).toMatchObject({ kept: true, fitted: [] })
    // North is language 4 for B and 5 for A.
    const signatures = (await a.read(postulatesOf, a.node)).flatMap(({ signatures }) => signatures)
    expect(new Set(signatures.flatMap(({ reflexes }) => Object.keys(reflexes)))).toEqual(
      new Set(['2', '3', '5']),
    )
    expect(await a.undo()).toBe('Merge theirs.urform')
    expect(await rowsOf(a)).toEqual(before)
  })

  test('is taken though the other side changed it and took that back', async () => {
    const [a, b] = await coauthors()
    await type(b, 1, 'note', 'Theirs')
    await type(a, 1, 'gloss', 'evening')
    await type(a, 1, 'note', 'Mine')
    await a.undo()
    await a.undo()
    await type(a, 2, 'gloss', 'eighth')
    await merge(a, b)
    expect([await noteOf(a), await queue(a)]).toEqual(['Theirs', []])
  })

  test('includes an undo of what the other has merged', async () => {
    const [a, b] = await coauthors()
    await type(a, 1, 'note', 'Hasty')
    await merge(b, a)
    await a.undo()
    await type(a, 2, 'gloss', 'eighth')
    await merge(b, a)
    expect(await noteOf(b)).toBe('')
  })
})

test('a merge that is undone takes back nothing of the colleague’s, and can be made again', async () => {
  const [a, b] = await coauthors()
  await type(b, 1, 'note', 'Theirs')
  await merge(a, b)
  await a.undo()
  await type(a, 2, 'gloss', 'eighth')
  await merge(b, a)
  expect(await noteOf(b)).toBe('Theirs')
  await merge(a, b)
  expect(await stateOf(a)).toEqual(await stateOf(b))
})

test('a large import that is undone leaves the log as it was, and still merges once it is redone', async () => {
  const [a, b] = await coauthors()
  const head = await a.read(headOf)
  await addReading(
    a,
    'large.tsv',
    await readPasted(
      `Gloss\tProto\tWest\tEast\n${Array.from({ length: 800 }, (_, set) => `thing ${set}\tpa\tfa\tba`).join('\n')}`,
      { proto: 'Proto' },
    ),
    { kind: 'add' },
  )
  await a.undo()
  expect([
    await a.read(headOf),
    await a.read((sql) => sql.value(`SELECT count(*) FROM log_entries WHERE table_name = 'forms'`)),
  ]).toEqual([head, 0])
  await a.redo()
  await merge(b, a)
  expect(await stateOf(b)).toEqual(await stateOf(a))
  expect(await rowsOf(b)).toHaveLength(802)
})

test('what both added alike is there once, and follows later edits', async () => {
  const [a, b] = await coauthors()
  for (const each of [a, b]) {
    await change(each, { kind: 'addLanguage', name: 'North' })
    await type(each, 1, 4, 'noapte')
    await change(each, { kind: 'accept', set: 2, segments: [...'okto'] })
  }
  await merge(a, b)
  await change(b, { kind: 'changeForm', form: 6, text: 'noapta' })
  await merge(a, b)
  expect([await rowsOf(a), await queue(a)]).toEqual([
    ['1 night | *nokte | notte | noche | noapta', '2 eight | okto | otto | ocho |'],
    [],
  ])
})

test('two new sets with one ID get two', async () => {
  const [a, b] = await coauthors()
  await change(a, { kind: 'addSet', gloss: 'milk' })
  await change(b, { kind: 'addSet', gloss: 'fact' })
  await merge(a, b)
  expect((await rowsOf(a)).map((row) => row[0])).toEqual(['1', '2', '3', '4'])
})

describe('a disagreement', () => {
  test('on a note waits with both texts, which can both be kept', async () => {
    const [a, b] = await coauthors()
    await type(a, 1, 'note', 'Mine')
    await type(b, 1, 'note', 'Theirs')
    await merge(a, b)
    expect(await queue(a)).toEqual(['1 ‘night’, note: A Mine / B Theirs'])
    await change(a, { kind: 'settle', disagreements: [1], choice: 'both' })
    expect(
      String(await noteOf(a))
        .split('\n')
        .sort(),
    ).toEqual(['Mine', 'Theirs'])
    await merge(b, a)
    expect([await noteOf(b), await queue(b)]).toEqual([await noteOf(a), []])
  })

  test('on a form takes its text and segments together, and one on laws takes all of them', async () => {
    const [a, b] = await coauthors()
    await change(a, { kind: 'changeForm', form: 2, text: 'notti' })
    await change(b, { kind: 'changeForm', form: 2, segments: ['n', 'o', 'tt', 'e'] })
    await laws(a, 'k > t / _ t')
    await laws(b, 'o > ɔ')
    await merge(a, b)
    expect(await queue(a)).toEqual([
      '1 ‘night’, West, form: A notti / B notte\nn o tt e',
      'West, sound laws: A k > t / _ t / B o > ɔ',
    ])
    await side(a, 'A')
    expect((await a.read(extractDataset, a.node)).forms[1]).toMatchObject({
      text: 'notti',
      segments: [...'notti'],
    })
  })

  test('that each settles their own way comes back', async () => {
    const [a, b] = await coauthors()
    await type(a, 1, 'note', 'Mine')
    await type(b, 1, 'note', 'Theirs')
    const fromA = await sent(a)
    await merge(a, b)
    await mergeCopy(b, fromA)
    await side(a, 'A')
    await side(b, 'B')
    await merge(a, b)
    expect(await queue(a)).toEqual(['1 ‘night’, note: A Mine / B Theirs'])
  })

  test.each(['A', 'B'])('on a deleted set keeps it whole until %s is sided with', async (author) => {
    const [a, b] = await coauthors()
    await change(a, { kind: 'removeSets', sets: [1] })
    await change(b, { kind: 'changeForm', form: 3, note: 'Castilian' })
    await merge(a, b)
    expect(await queue(a)).toEqual(['1 ‘night’, set: A / B *nokte, notte, noche'])
    await side(a, author)
    await merge(b, a)
    expect([await rowsOf(b), await queue(b)]).toEqual([
      ['1 night | *nokte | notte | noche', '2 eight | | otto | ocho'].slice(author === 'A' ? 1 : 0),
      [],
    ])
  })

  test('on a protoform keeps both as rivals, and supersedes the one that loses', async () => {
    const [a, b] = await coauthors()
    await change(a, { kind: 'accept', set: 2, segments: [...'okto'] })
    await change(b, { kind: 'accept', set: 2, segments: [...'otto'] })
    await merge(a, b)
    expect(await queue(a)).toEqual(['2 ‘eight’, Proto, protoform: A okto / B otto'])
    expect((await rowsOf(a))[1]).toMatch(/okto; otto|otto; okto/)
    await side(a, 'A')
    expect(
      (await a.read(protoformsOf, a.node, 2)).map(({ segments, status }) => `${segments.join('')} ${status}`),
    ).toEqual(['okto accepted', 'otto superseded'])
  })

  test('on an alignment never mixes the rows of two', async () => {
    const [a, b] = await coauthors()
    const align = (project: Project, ...rows: string[]) =>
      change(project, {
        kind: 'keepAlignment',
        set: 2,
        aside: Array(5).fill(false),
        rows: rows.map((row, at) => ({
          member: 4 + at,
          cells: [...row].map((cell) => (cell === '-' ? [] : [cell])),
        })),
      })
    await align(a, 'otto-', 'ocho-')
    await merge(b, a)
    await align(a, 'ott-o', 'ocho-')
    await align(b, 'otto-', '-ocho')
    await merge(a, b)
    expect(await queue(a)).toEqual(['2 ‘eight’, alignment: A o t t - o\no c h o - / B o t t o -\n- o c h o'])
    await side(a, 'A')
    expect(
      await a.read((sql) => sql.column('SELECT columns FROM alignments ORDER BY membership_id')),
    ).toEqual(['o t t - o', 'o c h o -'])
  })
})

test('a project that began elsewhere is refused, even with the same words', async () => {
  const [[a], [stranger]] = [await coauthors(), await coauthors()]
  await expect(merge(a, stranger)).rejects.toThrow('is not a copy of this project')
})
