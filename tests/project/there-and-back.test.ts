import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readXlsx, writeXlsx } from 'hucre/xlsx'
import { describe, expect, test, vi } from 'vitest'
import { readSource } from '../../src/main/formats/read.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { disagreementsOf } from '../../src/main/project/merging/disagreements.ts'
import { Project } from '../../src/main/project/project.ts'
import { type ExportFormat, exportFormats } from '../../src/shared/export/formats.ts'
import { contentOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { writeDataset } from '../support/writing.ts'
import { formNamed, savedByEdictor, Sheet, waitingIn } from './exports-support.ts'
import { bring, edit, header, rowsOf, started, wordlist, words } from './importing-support.ts'

const file = scratch()
let made = 0

/** The suggested name, in a folder of its own. */
function place(format: ExportFormat): Sheet {
  mkdirSync(file(String(++made)))
  return new Sheet(file(`${made}/words lexicon`), format)
}

const sent = (project: Project, format: ExportFormat = 'tsv') => place(format).write(project)

function copied({ path, format }: Sheet, copy = place(format)): Sheet {
  cpSync(path, copy.path, { recursive: true })
  return copy
}

const retype = async (project: Project, from: string, text: string) =>
  applyEdit(project, { kind: 'changeForm', form: await formNamed(project, from), text })

async function settleAll(project: Project, choice: 0 | 1) {
  const disagreements = (await project.read(disagreementsOf)).map(({ id }) => id)
  await applyEdit(project, { kind: 'settle', disagreements, choice })
}

describe.each(exportFormats)('an export as %s', (format) => {
  test('that is untouched takes nothing back, even without a history', async () => {
    const project = await started(words)
    await retype(project, 'lima', 'liima')
    const sheet = await sent(project, format)
    await sheet.bring(project)
    await sheet.write(project)
    await retype(project, 'liima', 'lema')
    await applyEdit(project, { kind: 'removeSets', sets: [3] })
    await applyEdit(project, { kind: 'moveMembers', members: [6], to: 4 })
    await applyEdit(project, { kind: 'renameLanguage', language: 2, name: 'Alpha' })
    await applyEdit(project, { kind: 'removeLanguage', language: 3 })
    await project.store((sql) => sql.run('DELETE FROM changes'))
    const before = await contentOf(project)
    expect(await sheet.bring(project, 'closest')).toMatchObject({ said: '', waiting: 0 })
    expect(await contentOf(project)).toEqual(before)
  })

  test('can go back to a value that the project once had', async () => {
    const project = await started(words)
    await retype(project, 'maka', 'mako')
    await (await (await sent(project, format)).retype('mako', 'maka')).bring(project)
    expect((await rowsOf(project))[1]).toBe('2 eye *mata mata maka')
  })

  test('goes there and back twice under one name', async () => {
    const project = await started(words)
    const sheet = await (await sent(project, format)).retype('maka', 'mako')
    await sheet.bring(project)
    await retype(project, 'mako', 'maku')
    await sheet.write(project)
    expect((await (await sheet.retype('maku', 'maki')).bring(project)).said).toBe('1 form changed')
    expect((await (await sheet.retype('maki', 'make')).bring(project)).said).toBe('1 form changed')
    expect((await rowsOf(project))[1]).toBe('2 eye *mata mata make')
  })

  test('in a second person’s hands takes back none of the first person’s edits', async () => {
    const project = await started(words)
    const first = await sent(project, format)
    const [second, third] = [copied(first), copied(first)]
    await (await (await first.retype('maka', 'mako')).retype('iga', 'igo')).bring(project)
    await (await (await second.retype('maka', 'maku')).retype('rua', 'ruo')).bring(project)
    await copied(await third.retype('lua', 'luo'), first).bring(project)
    expect((await rowsOf(project)).slice(1)).toEqual([
      '2 eye *mata mata mako',
      '3 fish ika igo',
      '4 two *dua luo ruo',
    ])
    expect(await waitingIn(project)).toEqual([expect.stringContaining('maku')])
  })

  test('leaves a disagreement where both sides changed a form, once', async () => {
    const project = await started(words)
    const sheet = await (await sent(project, format)).retype('maka', 'mako')
    await retype(project, 'maka', 'maku')
    expect(await sheet.bring(project)).toMatchObject({ waiting: 1, said: '1 form left as you edited it' })
    expect(await copied(sheet).bring(project)).toMatchObject({ waiting: 0 })
    expect(await waitingIn(project)).toHaveLength(1)
    await settleAll(project, 0)
    await (await sheet.retype('iga', 'igo')).bring(project)
    expect(await waitingIn(project)).toEqual([])
    expect((await rowsOf(project)).slice(1, 3)).toEqual(['2 eye *mata mata maku', '3 fish ika igo'])
  })

  test('accepts a draft that was accepted before', async () => {
    const project = await started(words)
    await applyEdit(project, { kind: 'changeMember', member: 1, status: 'draft' })
    const sheet = await sent(project, format)
    await sheet.edit(
      (rows) => rows.map((row) => row.map((cell) => cell.replace(/^draft$/, 'accepted'))),
      ['cognates'],
    )
    expect((await sheet.bring(project)).said).toBe('1 form changed')
    expect((await contentOf(project)).sets[0]!.members[0]).toEqual({ form: 0 })
  })

  test('reorders rivals', async () => {
    const project = await started(words.replace('*lima', '*lima; *rima'))
    const sheet = await sent(project, format)
    if (format === 'lingpy' || format === 'cldf')
      await sheet.edit(([head, one, two, ...rest]) => [head!, two!, one!, ...rest], ['cognates'])
    else await sheet.retype('*lima; *rima', '*rima; *lima')
    expect((await sheet.bring(project)).said).toBe('1 set changed')
    expect((await rowsOf(project))[0]).toMatch(/^1 hand \*rima .*\*lima/)
    expect((await sheet.bring(project)).said).toBe('')
  })

  test('is replaced only while it has no edits that the project lacks', async () => {
    const project = await started(words)
    const sheet = await (await sent(project, format)).write(project)
    await sheet.retype('maka', 'mako')
    await expect(sheet.write(project)).rejects.toThrow(/has not taken in.*--force/)
    await expect(sheet.write(project, { force: true, confirmEdits: async () => false })).rejects.toThrow(
      'Cancelled',
    )
    expect((await sheet.bring(project)).said).toBe('1 form changed')
    await sheet.retype('iga', 'igo')
    await expect(sheet.write(project)).rejects.toThrow('has not taken in')
    const confirmEdits = vi.fn(async () => true)
    await sheet.write(project, { confirmEdits })
    expect(confirmEdits).toHaveBeenCalledOnce()
    await (await sheet.retype('iga', 'igo')).write(project, { force: true })
    expect((await sheet.bring(project)).said).toBe('')
  })

  test('of compounds and odd marks changes nothing, even if asked to remove', async () => {
    const project = await started(
      'DOCULECT,CONCEPT,TOKENS,COGIDS / Aa,tear,m a + w a i,1 2 / Bb,eye,m a,1 / Bb,water,v a i,2 / Cc,eye,m a + t a,1 0 / Cc,rain,u a,0 / Aa,eye,m a,1 / Aa,face,m a + k a,1 0',
    )
    await edit(project, `UPDATE memberships SET morpheme = NULL, exception = '' WHERE form_id = 4`)
    await applyEdit(project, { kind: 'addMembers', forms: [2], set: 2 })
    const before = await contentOf(project)
    expect((await (await sent(project, format)).bring(project, 'closest')).said).toBe('')
    expect(await contentOf(project)).toEqual(before)
  })
})

describe('a table that comes back', () => {
  const segmented = `${header},Bb (segments) / hand,*lima,lima,va'u,v a ʔ u / eye,*mata,mata,ngai; mai,ŋ ai; m ai`
  const segmentsIn = async (project: Project) =>
    (await contentOf(project)).forms
      .filter(({ language }) => language === 2)
      .map(({ segments }) => segments.join(' '))

  test('gives a form that is typed over new segments', async () => {
    const project = await started(segmented)
    await (await (await sent(project, 'xlsx')).retype("va'u", 'zuzu')).bring(project)
    expect((await segmentsIn(project))[0]).toBe('z u z u')
  })

  test.each(['mai; ngai', 'ko; ngai; mai'])('keeps the segments of a cell that becomes %s', async (cell) => {
    const project = await started(segmented)
    await (await (await sent(project)).retype('ngai; mai', cell)).bring(project)
    expect((await segmentsIn(project)).slice(1, 3)).toEqual(['ŋ ai', 'm ai'])
    expect(
      (await rowsOf(project))[1]!
        .split(' ')
        .filter((word) => cell.includes(word))
        .join('; '),
    ).toBe(cell)
  })

  test('removes rows only when asked, and none that is newer or has been worked on', async () => {
    const project = await started(words)
    const sheet = await (await sent(project)).edit((rows) => rows.slice(0, 3))
    await retype(project, 'rua', 'ruo')
    await applyEdit(project, { kind: 'addSet', gloss: 'new' })
    expect((await sheet.bring(project)).said).toBe('2 sets kept though the file lacks them')
    await sheet.bring(project, 'closest')
    expect((await contentOf(project)).sets.map(({ gloss }) => gloss)).toEqual(['hand', 'eye', 'two', 'new'])
  })

  test('queues a move if both sides moved the form', async () => {
    const project = await started(`${words} / sun,,la,`)
    const sheet = await (
      await sent(project)
    ).edit((rows) => {
      ;[rows[2]![4], rows[5]![4]] = ['', 'maka']
      return rows
    })
    await applyEdit(project, { kind: 'moveMembers', members: [6], to: 4 })
    expect((await sheet.bring(project)).waiting).toBe(1)
    await settleAll(project, 1)
    expect((await rowsOf(project))[4]).toBe('5 sun maka la')
  })

  test('goes into the split that it showed', async () => {
    const project = await started(`Split,${header} / train,hand,*lima,lima,rima / test,eye,*mata,mata,maka`)
    const sheet = await (await sent(project)).retype('train', 'dev')
    await edit(project, `INSERT INTO splits (name) VALUES ('Another')`)
    await edit(project, 'UPDATE project SET split_id = 2')
    await sheet.bring(project)
    expect(
      await project.read((sql) => sql.column(`SELECT split_id || part FROM parts ORDER BY set_id`)),
    ).toEqual(['1dev', '1test'])
  })
})

test('a form of a wordlist is known by its ID when it is retyped as its neighbour was', async () => {
  const project = await started(`${wordlist} / 6,Cc,eye,matu,3`)
  await applyEdit(project, { kind: 'changeForm', form: 6, note: 'rare' })
  const sheet = await (await sent(project, 'lingpy')).retype('matu', 'mati')
  await (await sheet.retype('mato', 'matu')).bring(project)
  expect((await contentOf(project)).forms.slice(4)).toMatchObject([
    { text: 'matu' },
    { text: 'mati', note: 'rare' },
  ])
})

describe('the stamp', () => {
  test('is a hidden last column in a workbook', async () => {
    const { path } = await sent(await started(words), 'xlsx')
    const { columns, rows } = (await readXlsx(readFileSync(path))).sheets[0]!
    const [header, ...stamps] = rows.map((row) => row.at(-1))
    expect([columns!.at(-1)!.hidden, header, new Set(stamps).size]).toEqual([true, 'URFORM', 1])
  })

  test('keeps rows that a filter hides from counting as deleted', async () => {
    const { path } = await sent(await started(words), 'xlsx')
    const before = await readSource(path, {})
    const { name, rows } = (await readXlsx(readFileSync(path))).sheets[0]!
    const rowDefs = new Map([[1, { hidden: true }]])
    writeFileSync(path, await writeXlsx({ sheets: [{ name, rows, rowDefs }] }))
    const after = await readSource(path, {})
    expect(after.dataset).toEqual(before.dataset)
    expect(after.notices).toMatchObject([{ row: 2, message: expect.stringMatching(/hidden, but was read/) }])
  })

  const ofLast = (change: (cell: string) => string) => (rows: string[][]) =>
    rows.map((row) => row.with(-1, change(row.at(-1)!)))
  test.each<[string, (rows: string[][]) => string[][], boolean]>([
    ['capitals', ofLast((cell) => cell.toUpperCase()), true],
    ['small letters', ofLast((cell) => cell.toLowerCase()), true],
    ['sorting and deleting', ([head, ...rows]) => [head!, ...rows.slice(1).reverse()], true],
    ['a move to the front', (rows) => rows.map((row) => [row.at(-1)!, ...row.slice(0, -1)]), true],
    ['a new row without it', (rows) => [...rows, rows[1]!.slice(0, -1).with(0, '9')], true],
    ['Replace All', ofLast((cell) => cell.replaceAll('u', 'ū')), false],
  ])('is no language and no kept column after %s', async (_, change, isKnown) => {
    const project = await started(words)
    const sheet = await (await sent(project)).edit(change)
    const { dataset, notices } = await readSource(sheet.path, {})
    expect([dataset.languages.length, dataset.sets[0]!.extra, notices.length]).toEqual([
      3,
      undefined,
      Number(!isKnown),
    ])
    expect((await sheet.bring(project)).knowsExport).toBe(isKnown)
  })

  test('does not fill up a row that has lost a cell', async () => {
    const sheet = await (
      await sent(await started(words))
    ).edit((rows) => rows.with(2, rows[2]!.toSpliced(3, 1)))
    await expect(readSource(sheet.path, {})).rejects.toThrow('row 3: this row has')
  })

  test('is not a column of forms that is headed Urform', async () => {
    const project = await started('Gloss,Urform,Aa / Hand,*lima,lima / Auge,*mata,mata')
    const { dataset } = await readSource((await sent(project)).path, {})
    expect(dataset.languages).toEqual([{ name: 'Urform', reconstructed: true }, { name: 'Aa' }])
  })
})

describe('a source', () => {
  test('is not taken for a version of an export that came back', async () => {
    const source = place('cldf')
    await writeDataset(await contentOf(await started(words)), source.path, 'cldf')
    const metadata = join(source.path, 'cldf-metadata.json')
    writeFileSync(metadata, readFileSync(metadata, 'utf8').replace('Written by Urform', 'Fieldwork'))
    const project = Project.inMemory()
    await source.bring(project)
    await applyEdit(project, {
      kind: 'changeForm',
      form: await formNamed(project, 'maka'),
      segments: ['ma', 'ka'],
    })
    const released = place('cldf')
    await writeDataset(await contentOf(project), released.path, 'cldf')
    await (await sent(project, 'cldf')).bring(project)
    await released.bring(project)
    await source.retype('iga', 'igo')
    for (const mode of [undefined, 'closest'] as const) await source.bring(project, mode)
    expect((await contentOf(project)).forms.slice(5, 8)).toMatchObject([
      { segments: ['ma', 'ka'] },
      { text: 'ika' },
      { text: 'igo' },
    ])
  })

  test('that is corrected where the linguist has edited waits, and can be taken', async () => {
    const project = await started(words)
    await retype(project, 'maka', 'maku')
    expect((await bring(project, words.replace('maka', 'mako'))).waiting).toBe(1)
    expect((await bring(project, words.replace('maka', 'mako'))).waiting).toBe(0)
    await settleAll(project, 1)
    expect((await contentOf(project)).forms[5]).toMatchObject({ text: 'mako', segments: [...'mako'] })
  })
})

describe('a wordlist that EDICTOR has saved', () => {
  async function saved() {
    const project = await started(
      'DOCULECT,CONCEPT,TOKENS,COGIDS,Page seen / Proto,eye,m a,1,4 / Aa,tear,m a + w a i,1 2,5 / Bb,eye,m o,1, / Bb,water,v a i,2,',
    )
    await edit(
      project,
      `UPDATE sets SET code = 'PAN-' || id, note = 'see "ma" {"about":"x"}' || char(10) || id`,
    )
    await edit(project, `INSERT INTO parts (set_id, split_id, part) VALUES (1, 1, 'test')`)
    const sheet = await sent(project, 'lingpy')
    const written = await readSource(sheet.path, {})
    writeFileSync(sheet.path, savedByEdictor(readFileSync(sheet.path, 'utf8')))
    return { project, sheet, written }
  }

  test('was opened with partial cognates', async () => {
    const text = readFileSync((await saved()).sheet.path, 'utf8')
    expect(text).toContain('\tm a + w a i\t1 2\t')
    expect(text).toContain('#@root_formatter=COGIDS\n#@_morphology_mode=partial\n')
  })

  test('brings back its edits and nothing else', async () => {
    const { project, sheet } = await saved()
    const { sets } = await contentOf(project)
    await sheet.retype('v a i', 'v a j')
    expect((await sheet.bring(project, 'closest')).said).toBe('1 form changed')
    expect((await contentOf(project)).sets).toEqual(sets)
  })

  test('changes no set even without its column of details', async () => {
    const { project, sheet } = await saved()
    await sheet.edit((rows) => rows.map((row) => row.toSpliced(-2, 1)))
    expect((await sheet.bring(project, 'closest')).said).toBe('')
  })

  test('keeps its details when a spreadsheet quotes them', async () => {
    const { sheet, written } = await saved()
    await sheet.edit((rows) =>
      rows.map((row) =>
        row.map((cell) => cell.replace(/.*".*/, (text) => `"${text.replaceAll('"', '""')}"`)),
      ),
    )
    const notes = ({ dataset }: typeof written) => dataset.sets.map(({ note }) => note)
    expect(notes(await readSource(sheet.path, {}))).toEqual(notes(written))
  })

  test('still has the notes, IDs and split of its sets for a new project', async () => {
    const { sheet, written } = await saved()
    const project = Project.inMemory()
    await addReading(project, sheet.path, await readSource(sheet.path, {}))
    const { sets, languages, target } = await contentOf(project)
    const details = (all: typeof sets) => all.map(({ members, ...set }) => ({ ...set, size: members.length }))
    expect(details(sets)).toEqual(details(written.dataset.sets))
    expect([sets[0]!.code, sets[0]!.part, languages[target!]!.name]).toEqual(['PAN-1', 'test', 'Proto'])
  })
})
