import ExcelJS from 'exceljs'
import { zipSync } from 'fflate'
import { describe, expect, it } from 'vitest'
import { outline, read, refusal } from './support.ts'

async function workbookWith(
  sheets: Record<string, ExcelJS.CellValue[][]>,
  adjust?: (sheet: ExcelJS.Worksheet) => void,
) {
  const workbook = new ExcelJS.Workbook()
  for (const [name, rows] of Object.entries(sheets)) workbook.addWorksheet(name).addRows(rows)
  adjust?.(workbook.worksheets[0]!)
  return new Uint8Array(await workbook.xlsx.writeBuffer())
}

describe('a workbook', () => {
  it('reads dates and truth values as displayed, with a warning', async () => {
    const rows = [
      ['Gloss', 'A'],
      [new Date(Date.UTC(2020, 4, 1)), 'ka'],
      [true, { richText: [{ text: 'k' }, { text: 'o' }] }],
      ['plural', { formula: '-ka' }],
    ]
    const bytes = await workbookWith({ Data: rows }, (sheet) => (sheet.getCell('A2').numFmt = 'mmm d'))
    const { dataset, notices } = await read(bytes)
    expect(dataset.sets.map((set) => set.gloss)).toEqual(['May 1', 'TRUE', 'plural'])
    expect(dataset.forms.map((form) => form.text)).toEqual(['ka', 'ko', '-ka'])
    expect(notices.map((notice) => notice.message.slice(0, 22))).toEqual([
      'Cell A2 holds a date, ',
      'Cell A3 holds a truth ',
      'Cell B4 holds a formul',
    ])
  })

  it('passes over a merged title, and repeats a gloss that is merged over rows', async () => {
    const rows = [['My cognates'], ['Gloss', 'A', 'B'], ['dog', 'ka'], [null, null, 'mu']]
    const bytes = await workbookWith({ Data: rows }, (sheet) =>
      ['A1:C1', 'A3:A4'].forEach((range) => sheet.mergeCells(range)),
    )
    const { dataset } = await read(bytes)
    expect(outline(dataset)).toEqual({ 1: ['A: k a'], 2: ['B: m u'] })
    expect(dataset.sets.map((set) => set.gloss)).toEqual(['dog', 'dog'])
  })

  it('reads the first sheet with a table, or the chosen one', async () => {
    const bytes = await workbookWith({
      About: [['Read me']],
      Nouns: [
        ['Gloss', 'A'],
        ['dog', 'ka'],
      ],
      Verbs: [
        ['Gloss', 'B'],
        ['go', 'ti'],
      ],
    })
    expect((await read(bytes)).preview).toMatchObject({ sheets: ['About', 'Nouns', 'Verbs'], sheet: 'Nouns' })
    expect(outline((await read(bytes, { sheet: 'verbs' })).dataset)).toEqual({ 1: ['B: t i'] })
  })

  it('refuses other archives, damaged ones and those that unpack past the limit', async () => {
    const archive = Buffer.from(zipSync({ 'a.txt': Buffer.from('text') }, { level: 0 }))
    expect(await refusal(read(archive))).toMatch(/cannot be read as an Excel workbook/)
    expect(await refusal(read(archive.subarray(0, 40)))).toMatch(/is damaged/)
    const unpackedSizeField = archive.indexOf('PK\x01\x02') + 24
    archive.writeUInt32LE(2 ** 30, unpackedSizeField)
    expect(await refusal(read(archive))).toMatch(/limit of 250 MB for an unpacked archive/)
  })
})
