import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readSource } from '../../src/main/formats/read.ts'
import { wideTable } from '../../src/main/formats/wide/write.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import type { ModeChoice } from '../../src/main/project/datasets/import.ts'
import { removeForm, removeMember } from '../../src/main/project/edits/forms.ts'
import { removeSet } from '../../src/main/project/edits/sets.ts'
import { Project } from '../../src/main/project/project.ts'
import { exportFormats } from '../../src/shared/export/formats.ts'
import { contentOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { writeDataset } from '../support/writing.ts'
import { bring, edit, header, read, rowsOf, started, wordlist, words } from './importing-support.ts'

const file = scratch()
const bringFile = async (project: Project, path: string, mode?: ModeChoice) =>
  addReading(project, path, await readSource(path, {}), mode)
const exported = async (project: Project) =>
  wideTable(await contentOf(project))
    .rows.map((row) => row.join(','))
    .join(' / ')

describe('the sample', () => {
  const sample = join(import.meta.dirname, '../../resources/sample/romance.tsv')
  const lines = readFileSync(sample, 'utf8').split('\n')
  async function imported() {
    const project = Project.inMemory()
    await bringFile(project, sample)
    return { project, before: await contentOf(project) }
  }

  test.each(['first lines.tsv', 'romance.tsv'])(
    'cut short as %s loses nothing until that is asked for',
    async (name) => {
      const { project, before } = await imported()
      const short = file(name, lines.slice(0, 460).join('\n'))
      for (let time = 0; time < 2; time++) expect((await bringFile(project, short)).counts.sets.kept).toBe(36)
      expect(await contentOf(project)).toEqual(before)
      expect((await bringFile(project, short, 'closest')).counts.sets.removed).toBe(36)
      expect((await contentOf(project)).forms).toHaveLength(before.forms.length - 190)
      expect((await bringFile(project, sample)).counts.sets.added).toBe(36)
    },
  )

  test.each([
    ['romance.tsv', undefined],
    ['fewer.tsv', undefined],
    ['romance.tsv', 'closest'],
  ] as const)('without a language, as %s in mode %s, loses nothing', async (name, mode) => {
    const { project, before } = await imported()
    const column = lines[0]!.split('\t').indexOf('French')
    const fewer = file(name, lines.map((line) => line.split('\t').toSpliced(column, 1).join('\t')).join('\n'))
    expect((await bringFile(project, fewer, mode)).missingLanguages).toEqual(['French'])
    await bringFile(project, sample)
    expect(await contentOf(project)).toEqual(before)
  })
})

describe('a column', () => {
  const long = (heading: string, cell: string) =>
    `ID,DOCULECT,CONCEPT,FORM,COGID,${heading} / 1,Aa,hand,lima,1,${cell} / 2,Bb,hand,rima,1,`
  const wide = (heading: string, cell: string) => `${header},${heading} / hand,*lima,lima,rima,${cell}`
  const turned = (heading: string, cell: string) =>
    `Language,hand,eye / Proto,*lima,*mata / Aa,lima,mata / ${heading},${cell},`
  const cases = [
    [wide, 'Notes', 'secret', 'note'],
    [wide, 'Split', 'test', 'split'],
    [wide, 'Source', 'secret', 'Source'],
    [turned, 'Notes', 'secret', 'note'],
    [long, 'NOTE', 'secret', 'note'],
    [long, 'SOURCE', 'secret', 'source'],
    [long, 'LOAN', 'yes', 'loan'],
    [long, 'DOUBT', 'yes', 'doubtful'],
    [long, 'EXCEPTION', 'taboo', 'exception'],
    [long, 'ALIGNMENT', 'l i m a -', 'alignment'],
    [long, 'Page', '12', 'Page'],
  ] as const

  test.each(cases)(
    'that is blanked (%#) is offered for clearing, also later',
    async (table, heading, cell, field) => {
      const project = await started(table(heading, cell))
      const before = await contentOf(project)
      expect((await bring(project, table(heading, ''))).blanks).toEqual([{ field, count: 1 }])
      expect(await contentOf(project)).toEqual(before)
      expect((await bring(project, table(heading, ''), 'words.csv', 'clear')).said).toBe('1 value cleared')
      expect(await contentOf(project)).toEqual(await contentOf(await started(table(heading, ''))))
    },
  )

  test.each([
    ...cases,
    [long, 'STATUS', 'draft', ''],
    [wide, 'Status', 'draft', ''],
    [long, 'TOKENS', 'l i ma', ''],
    [wide, 'Bb (segments)', 'r i ma', ''],
  ] as const)('that is gone (%#) clears nothing, whatever is asked for', async (table, heading, cell) => {
    const project = await started(table(heading, cell))
    const before = await contentOf(project)
    for (const mode of [undefined, 'closest'] as const)
      expect((await bring(project, table('Date', ''), 'words.csv', mode)).said).toBe('')
    expect((await bring(project, table(heading, cell))).said).toBe('')
    expect(await contentOf(project)).toEqual(before)
  })

  test('of cognate codes that is gone removes no set', async () => {
    const project = await started(wordlist)
    const before = await contentOf(project)
    await bring(project, wordlist.replace('COGID', 'Page'), 'words.csv', 'closest')
    expect((await contentOf(project)).sets).toEqual(before.sets)
  })

  test('of doubts that is gone leaves a form doubtful when it moves', async () => {
    const project = await started(long('DOUBT', 'yes'))
    await bring(project, long('Date', '').replace('lima,1', 'lima,2'))
    expect((await contentOf(project)).sets[1]!.members).toEqual([{ form: 0, doubtful: true }])
  })

  test('of a CLDF dataset that is blanked is offered for clearing', async () => {
    const folder = file('published')
    await writeDataset((await read(wide('Notes', 'secret'))).dataset, folder, 'cldf')
    const project = Project.inMemory()
    await bringFile(project, folder)
    const table = join(folder, 'cognatesets.csv')
    writeFileSync(table, readFileSync(table, 'utf8').replace('secret', ''))
    expect((await bringFile(project, folder)).blanks).toEqual([{ field: 'note', count: 1 }])
    await bringFile(project, folder, 'clear')
    expect((await contentOf(project)).sets[0]!.note).toBeUndefined()
  })

  test('that is renamed renames its language', async () => {
    const project = await started(words)
    expect((await bring(project, words.replace('Bb', 'Beta'), 'words.csv', 'closest')).said).toBe(
      'Bb renamed to Beta',
    )
    expect(await contentOf(project)).toEqual(await contentOf(await started(words.replace('Bb', 'Beta'))))
  })
})

describe('an export', () => {
  const table = `${header},Notes / hand,*lima,lima,rima {doubtful},first / eye,*mata,mata {loan},maka, / fish,,ika,iga, / two,*dua,lua,rua, / ear,,talina,tarina,`

  test.each(exportFormats)(
    'as %s that is untouched takes back none of the edits made since',
    async (format) => {
      const project = await started(table)
      await edit(project, `UPDATE transcripts SET text = 'liima' WHERE text = 'lima'`)
      const path = file(`old.${format}`)
      await writeDataset(await contentOf(project), path, format)
      await project.write('Edit', (sql) => {
        const form = (text: string) => sql.value<number>('SELECT id FROM entries WHERE text = ?', text)!
        sql.run(`UPDATE transcripts SET text = 'lema', segments = 'l e m a' WHERE text = 'liima'`)
        sql.run(`UPDATE transcripts SET segments = 'r ua' WHERE text = 'rua'`)
        sql.run(`UPDATE sets SET note = 'second', gloss = 'arm' WHERE id = 1`)
        sql.run(`UPDATE sets SET note = 'new' WHERE id = 2`)
        sql.run('UPDATE memberships SET doubtful = 0')
        sql.run('UPDATE forms SET loan = 0')
        sql.run(`UPDATE memberships SET status = 'draft' WHERE form_id = ?`, form('*dua'))
        sql.run('UPDATE memberships SET set_id = 4 WHERE form_id = ?', form('maka'))
        removeMember(sql, sql.value<number>('SELECT id FROM memberships WHERE form_id = ?', form('tarina'))!)
        for (const text of ['lua', 'ika', 'iga']) removeForm(sql, form(text))
        removeSet(sql, 3)
      })
      const before = await contentOf(project)
      expect((await bringFile(project, path)).mode.kind).toBe('revise')
      expect(await contentOf(project)).toEqual(before)
    },
  )

  test('can be imported again after an undo', async () => {
    const project = await started(table)
    const edited = (await exported(project)).replace('maka', 'makka')
    await bring(project, edited, 'lexicon.csv')
    await project.undo()
    expect((await bring(project, edited, 'lexicon.csv')).said).toBe('1 form changed')
  })

  test('clears its blanked notes and marks on request', async () => {
    const project = await started(table)
    const blanked = (await exported(project)).replace('first', '').replace(' {loan}', '')
    expect((await bring(project, blanked, 'lexicon.csv')).blanks).toHaveLength(2)
    await bring(project, blanked, 'lexicon.csv', 'clear')
    expect(await exported(project)).toBe(blanked)
  })

  test('gives a form that is typed over new segments', async () => {
    const project = await started(
      `${header},Bb (segments) / hand,*lima,lima,va'u,v a ʔ u / eye,*mata,mata,maka,`,
    )
    await bring(project, (await exported(project)).replace("va'u", 'zuzu'), 'lexicon.csv')
    expect((await contentOf(project)).forms[2]).toMatchObject({ text: 'zuzu', segments: [...'zuzu'] })
  })

  test('with a changed part of a compound lists it, and adds no form', async () => {
    const project = await started(
      'DOCULECT,CONCEPT,TOKENS,COGIDS / Aa,tear,m a + w a i,1 2 / Bb,eye,m a,1 / Bb,water,v a i,2',
    )
    const before = await contentOf(project)
    const { examples } = await bring(project, (await exported(project)).replace('wai', 'woi'), 'lexicon.csv')
    expect(examples).toMatchObject([{ kind: 'conflict', before: 'm a + w a i', after: 'woi' }])
    expect(await contentOf(project)).toEqual(before)
  })

  test('keeps homonyms apart, and says nothing of a note that it could not hold', async () => {
    const project = await started(
      'DOCULECT,CONCEPT,TOKENS,COGIDS,NOTE / Aa,eye,m a,1,first / Aa,tear,m a + w a i,1 2,second / Bb,eye,m o,1,open (',
    )
    expect((await bring(project, await exported(project), 'lexicon.csv')).said).toBe('')
  })

  test('leaves the proto-language that was chosen since', async () => {
    const project = await started(words)
    const reading = await read(await exported(project))
    await edit(project, 'UPDATE project SET target_id = 2')
    await addReading(project, 'lexicon.csv', { ...reading, keepsTarget: true })
    expect((await contentOf(project)).target).toBe(1)
    expect(await rowsOf(project)).toHaveLength(4)
  })
})
