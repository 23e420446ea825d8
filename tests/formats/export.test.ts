import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { readXlsx } from 'hucre/xlsx'
import { describe, expect, it } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { segment } from '../../src/core/phonology/segments.ts'
import { writeWhole } from '../../src/main/files/atomic.ts'
import { checkWritable } from '../../src/main/files/output.ts'
import { exportFormats } from '../../src/shared/export/formats.ts'
import { fileWith, folderWith, roundTrip, tsv } from './support.ts'

const form = (language: number, text: string) => ({ language, text, segments: segment(text) })
const suffixes = ['=ma', '-ka', '+a', '@x']

const reviewed: Dataset = {
  languages: [{ name: 'Spanish' }, { name: 'Latin' }],
  target: 1,
  forms: [
    { ...form(1, '*nokte'), origin: 'model', originDetail: 'First' },
    form(0, 'notʃe'),
    form(1, '*otto'),
    { ...form(0, 'otʃo'), loan: true },
  ],
  sets: [
    { code: '1', gloss: 'night', note: 'sure', members: [{ form: 0 }, { form: 1 }] },
    {
      code: '2',
      gloss: 'eight',
      proposal: { segments: [...'okto'], model: 'First' },
      members: [{ form: 2, status: 'rejected' }, { form: 3 }],
    },
  ],
}

const formulas: Dataset = {
  languages: [{ name: 'A' }],
  target: null,
  forms: suffixes.map((text) => form(0, text)),
  sets: suffixes.map((text, index) => ({ code: `s${index}`, gloss: text, members: [{ form: index }] })),
}

describe('an export', () => {
  it('keeps decisions, proposals and rejections apart', async () => {
    const { path, omitted } = await roundTrip(reviewed, 'tsv')
    expect(readFileSync(path, 'utf8')).toBe(
      tsv(
        'ID|Gloss|Latin|Spanish|Status (Latin)|Origin|Notes|Unreviewed proposal|Proposed by|Rejected protoforms',
        '1|night|*nokte|notʃe|accepted|model: First|sure|||',
        '2|eight||otʃo {loan}|rejected; unreviewed|imported||okto|First|*otto',
      ),
    )
    expect(omitted).toEqual([])
  })

  it.each(exportFormats)('as %s brings back no proposal or rejected form as a protoform', async (format) => {
    const { dataset } = await roundTrip(reviewed, format)
    const standing = dataset.sets.flatMap((set) =>
      set.members.filter((member) => member.status !== 'rejected'),
    )
    const protoforms = standing
      .map((member) => dataset.forms[member.form]!)
      .filter(({ language }) => language === dataset.target)
    expect(protoforms.map(({ text, origin }) => [text, origin])).toEqual([['*nokte', 'model']])
    expect(JSON.stringify(dataset)).not.toContain('okto')
  })

  it.each(exportFormats)('as %s gives back text that looks like a formula', async (format) => {
    const { dataset } = await roundTrip(formulas, format)
    expect(dataset.forms.map(({ text }) => text)).toEqual(suffixes)
    expect(dataset.sets.map(({ gloss }) => gloss)).toEqual(suffixes)
  })

  it('gives a spreadsheet nothing to run', async () => {
    expect(readFileSync((await roundTrip(formulas, 'csv')).path, 'utf8')).toContain("s0,'=ma,'=ma,")
    const bytes = readFileSync((await roundTrip(formulas, 'xlsx')).path)
    const [sheet] = (await readXlsx(bytes, { readStyles: true })).sheets
    expect(sheet!.cells!.get('1,2')).toEqual({ value: '=ma', type: 'string', style: { numFmt: '@' } })
    expect(sheet!.freezePane).toEqual({ rows: 1 })
    // A row that the user adds has the style of its columns.
    const xml = strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']!)
    const styles = xml.match(/<col [^>]*>/g)!.map((column) => /style="(\d+)"/.exec(column)?.[1])
    expect(new Set(styles)).toEqual(new Set([/<c r="C2"[^>]* s="(\d+)"/.exec(xml)![1]]))
  })
})

describe('an output path', () => {
  it('is refused early, with the cause', () => {
    expect(() => checkWritable(join(folderWith(), 'missing', 'out.tsv'))).toThrow(/there is no folder/)
    expect(() => checkWritable(folderWith())).toThrow(/it is a folder/)
    expect(() => checkWritable(fileWith(''), 'folder')).toThrow(/it is a file/)
  })

  it('is replaced whole, with nothing left beside it', () => {
    const folder = folderWith({ 'out.tsv': 'a much longer old text' })
    writeWhole(join(folder, 'out.tsv'), 'ŋa')
    expect([readdirSync(folder), readFileSync(join(folder, 'out.tsv'), 'utf8')]).toEqual([['out.tsv'], 'ŋa'])
  })
})
