import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { formatMarks, readMarks } from '../../src/core/lexicon/marks.ts'
import { loanOf } from '../../src/core/loans/details.ts'
import { formatCldf } from '../../src/main/formats/cldf/write.ts'
import { exportDictionary } from '../../src/main/operations/export/exporting.ts'
import { readInput } from '../../src/main/operations/import/input.ts'
import { extractDataset } from '../../src/main/project/datasets/extract.ts'
import type { Project } from '../../src/main/project/project.ts'
import { usualStatuses } from '../../src/core/book/settings.ts'
import { roundTrip } from '../formats/support.ts'
import { change, cloneOf, merge } from '../merging/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { atNode } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const datasetOf = (project: Project) => project.read((sql) => extractDataset(sql, project.node))
const loansIn = ({ forms }: Dataset) =>
  Object.fromEntries(forms.flatMap((form) => (form.loan ? [[form.text, loanOf(form)]] : [])))
const formOf = (project: Project, text: string) =>
  project.read((sql) => sql.value<number>('SELECT id FROM entries WHERE text = ?', text)!)
const spanish = { donor: 'Spanish, Mexican', sourceForm: 'caballo', stratum: 'colonial: early' }

async function withLoans() {
  const { project } = await lexiconOf([
    'horse | kawa | kabayu | hawa',
    'eye | mata | maka | makka',
    'two | rua | lua | dua',
  ])
  const west = (await datasetOf(project)).languages[1]!.name
  await change(project, { kind: 'changeForm', form: await formOf(project, 'kabayu'), ...spanish })
  await change(project, {
    kind: 'changeForm',
    form: await formOf(project, 'makka'),
    donor: west,
    sourceForm: 'maka',
  })
  await change(project, { kind: 'changeForm', form: await formOf(project, 'dua'), loan: true })
  const loans = {
    kabayu: { loan: true, ...spanish },
    makka: { loan: true, donor: west, sourceForm: 'maka' },
    dua: { loan: true },
  }
  return { project, loans }
}

describe('the details of a loan', () => {
  test('make a form a loan, follow their donor’s name, and go with the mark', async () => {
    const { project, loans } = await withLoans()
    expect(loansIn(await datasetOf(project))).toEqual(loans)
    await change(project, { kind: 'renameLanguage', language: 2, name: 'Coast' })
    await change(project, { kind: 'removeLanguage', language: 2 })
    expect(loansIn(await datasetOf(project)).makka).toEqual({ ...loans.makka, donor: 'Coast' })
    const form = await formOf(project, 'makka')
    for (const loan of [false, true]) await change(project, { kind: 'changeForm', form, loan })
    expect(loansIn(await datasetOf(project)).makka).toEqual({ loan: true })
  })

  test('merge one by one', async () => {
    const { project: base } = await withLoans()
    const [project, copy, form] = [
      await cloneOf(base, 'A'),
      await cloneOf(base, 'B'),
      await formOf(base, 'dua'),
    ]
    await change(project, { kind: 'changeForm', form, donor: 'Malay' })
    await change(copy, { kind: 'changeForm', form, stratum: 'trade' })
    await merge(project, copy)
    expect(loansIn(await datasetOf(project)).dua).toEqual({ loan: true, donor: 'Malay', stratum: 'trade' })
  })

  test.each(['tsv', 'xlsx', 'lingpy', 'cldf'] as const)('come back from %s', async (format) => {
    const { project, loans } = await withLoans()
    expect(loansIn((await roundTrip(await datasetOf(project), format)).dataset)).toEqual(loans)
  })

  test('are printed in the dictionary', async () => {
    const { project, loans } = await withLoans()
    const [source, loan] = [await formOf(project, 'maka'), await formOf(project, 'makka')]
    await change(project, { kind: 'changeForm', form: source, text: 'm.a.k.a' })
    await change(project, { kind: 'changeForm', form: source, segments: [...'maka'] })
    await change(project, { kind: 'changeForm', form: loan, sourceForm: 'm.a.k.a' })
    const choice = { format: 'html', include: usualStatuses, leastWitnesses: 1 } as const
    await exportDictionary(...atNode(project), { path: file('book.html') }, choice, () => Promise.reject())
    expect(readFileSync(file('book.html'), 'utf8')).toContain(
      '[from Spanish, Mexican caballo, stratum: colonial: early]',
    )
    expect(readFileSync(file('book.html'), 'utf8')).toContain(`[from ${loans.makka.donor} maka]`)
  })

  test('stand among the other marks of a cell', () => {
    const marks = { doubtful: true, loan: true, ...spanish, exception: 'taboo, donor: none' }
    expect(readMarks(formatMarks(marks))).toEqual(marks)
    expect(readMarks('Donor: Tongan; doubtful')).toEqual({ loan: true, donor: 'Tongan', doubtful: true })
    for (const text of ['donor', 'loan: Tongan', 'loan,', '']) expect(readMarks(text)).toBeNull()
  })

  test('are read from a BorrowingTable that only refers to forms', async () => {
    const { project, loans } = await withLoans()
    const files = formatCldf(await datasetOf(project)).content as Map<string, string>
    const [header, , internal] = files.get('borrowings.csv')!.split('\n')
    const [, target, origin] = internal!.split(',')
    const rows = [`1,${target},${origin},,,`, `2,${target},,Malay,mata,`, '3,lost,,,,']
    for (const [name, text] of files.set('borrowings.csv', [header, ...rows].join('\n')))
      writeFileSync(file(name), text)
    const { dataset, notices } = await readInput(file('cldf-metadata.json'), {})
    expect(loansIn(dataset).makka).toEqual(loans.makka)
    expect(dataset.forms.find(({ text }) => text === 'makka')!.note).toBe('Or from Malay mata')
    expect(notices.map(({ message }) => message).join()).toContain('row 4: no form has the ID “lost”')
  })

  test('keep the source of a BorrowingTable’s row in the note', async () => {
    const files = formatCldf(await datasetOf((await withLoans()).project)).content as Map<string, string>
    const metadata = JSON.parse(files.get('cldf-metadata.json')!) as {
      tables: { url: string; tableSchema: { columns: object[] } }[]
    }
    metadata.tables
      .find(({ url }) => url === 'borrowings.csv')!
      .tableSchema.columns.push({ name: 'Source', propertyUrl: 'http://cldf.clld.org/v1.0/terms.rdf#source' })
    const [header, , internal] = files.get('borrowings.csv')!.split(/\r?\n/)
    files.set('cldf-metadata.json', JSON.stringify(metadata))
    files.set('borrowings.csv', `${header},Source\n${internal},blust2000[12]`)
    for (const [name, text] of files) writeFileSync(file(name), text)
    const { dataset } = await readInput(file('cldf-metadata.json'), {})
    expect(dataset.forms.find(({ text }) => text === 'makka')!.note).toBe('Loan according to blust2000[12]')
  })
})
