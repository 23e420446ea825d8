import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import type { Cell, CellValue, RichTextRun, WriteSheet } from 'hucre'
import { writeXlsx } from 'hucre/xlsx'
import { describe, expect, it } from 'vitest'
import { shift } from '../../src/main/formats/table/workbook/raised.ts'
import { readSheet } from '../../src/main/formats/table/workbook/read.ts'
import { formatWorkbook } from '../../src/main/formats/table/workbook/write.ts'
import { outline, read, refusal } from './support.ts'

/** `more` goes for each sheet. */
const workbookWith = (sheets: Record<string, CellValue[][]>, more: Partial<WriteSheet> = {}) =>
  writeXlsx({ sheets: Object.entries(sheets).map(([name, rows]) => ({ name, rows, ...more })) })

const cellsOf = (cells: Record<string, Partial<Cell>>) => ({ cells: new Map(Object.entries(cells)) })
const gridOf = async (bytes: Uint8Array) => (await readSheet('xlsx', bytes, 'list.xlsx')).grid
const fixture = (name: string) => readFileSync(join(import.meta.dirname, '../fixtures/workbooks', name))

function altered(bytes: Uint8Array, changes: Record<string, (xml: string) => string>) {
  const parts = unzipSync(bytes)
  for (const [name, change] of Object.entries(changes))
    parts[name] = strToU8(change(strFromU8(parts[name] ?? new Uint8Array())))
  return zipSync(parts)
}

describe('a workbook saved by LibreOffice', () => {
  const lines = ({ rows }: { rows: { number: number; cells: string[] }[] }) =>
    rows.map(({ number, cells }) => `${number} ${cells.join('|')}`)
  const merges = [
    { top: 6, bottom: 6, left: 1, right: 2 },
    { top: 7, bottom: 8, left: 0, right: 0 },
  ]

  it('gives raised text and comments from XLSX, and leaves out what is struck or hidden', async () => {
    const { grid, sheets } = await readSheet('xlsx', fixture('words.xlsx'), 'words.xlsx')
    expect(lines(grid)).toEqual([
      '2 Gloss|Alpha|Beta',
      '3 father|pʰa⁵⁵|ph₂ter',
      '4 dog|kʷuri|',
      '6 eye|mata|',
      '7 hand|lima|rima',
      '8 hand||ŋaŋa',
      '9 plural|-ka|007',
      '10 May 1|toka|t§a',
    ])
    expect([sheets, grid.merges]).toEqual([['Words', 'History'], merges])
    expect(grid.rows.filter((row) => row.comments)).toMatchObject([{ number: 7, comments: { 2: 'a loan?' } }])
    expect(grid.notices.map(({ message }) => message)).toEqual([
      'Only the sheet Words was read, not History.',
      'Cell C4 has struck-out text, which was left out: “asu”.',
      'Cell D4 has struck-out text, which was left out: “pero”.',
      'Cell C9 holds a formula, not text. It was read as displayed: “-ka”.',
      'Cell B10 holds a date, not text. It was read as displayed: “May 1”.',
      'Cell D10 has a raised “§”, which Unicode lacks. It was read as if on the line.',
      'This row is hidden, and was left out. To import it, show it and save.',
    ])
  })

  it.each([
    ['ods', '9 plural|-ka|007'],
    ['xls', '9 plural|#NAME?|7'],
  ] as const)('gives values and merged cells from %s, and says what it misses', async (kind, ninth) => {
    const { grid } = await readSheet(kind, fixture(`words.${kind}`), 'words')
    expect(lines(grid)).toEqual([
      '2 Gloss|Alpha|Beta',
      '3 father|pha55|ph2ter',
      '4 dog|asu, kwuri|pero',
      '5 draft|xa|xo',
      '6 eye|mata|',
      '7 hand|lima|rima',
      '8 hand||ŋaŋa',
      ninth,
      '10 2020-05-01|toka|t§a',
    ])
    expect(grid.merges).toEqual(merges)
    const { notices, preview } = await read(fixture(`words.${kind}`), { sheet: 'History' })
    expect(preview.sheet).toBe('History')
    expect(notices[0]!.message).toMatch(/^Raised text .* not read .* as XLSX keeps/)
  })

  it('is refused with the cause if it has a password, is cut off, or is a document', async () => {
    const withStream = (name: string) => {
      const bytes = fixture('words.xls')
      const entry = bytes.indexOf('Workbook\0', 0, 'utf16le')
      bytes.writeUInt16LE(bytes.write(`${name}\0`, entry, 'utf16le'), entry + 64)
      return bytes
    }
    expect(await refusal(read(withStream('WordDocument')))).toMatch(/is a Word 97–2003 document, .* as XLSX/)
    const xls = fixture('words.xls')
    xls.writeUInt16LE(0x2f, xls.indexOf('0908100000060500', 0, 'hex') + 20)
    const ods = altered(fixture('words.ods'), {
      'META-INF/manifest.xml': () => '<manifest:encryption-data/>',
    })
    for (const bytes of [withStream('EncryptedPackage'), xls, ods])
      expect(await refusal(read(bytes))).toMatch(/is protected by a password. Save a copy without one/)
    expect(await refusal(read(fixture('words.xls').subarray(0, 2000)))).toMatch(/as XLSX/)
  })
})

describe('a workbook', () => {
  it('reads dates and truth values as displayed, with a warning', async () => {
    const rows = [
      ['Gloss', 'A'],
      [new Date(Date.UTC(2020, 4, 1)), 'ka'],
      [true, 'ko'],
      ['plural', null],
    ]
    const cells = cellsOf({ '1,0': { style: { numFmt: 'mmm d' } }, '3,1': { formula: '-ka' } })
    const bytes = await workbookWith({ Data: rows }, cells)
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
    const merges = [
      { startRow: 0, endRow: 0, startCol: 0, endCol: 2 },
      { startRow: 2, endRow: 3, startCol: 0, endCol: 0 },
    ]
    const bytes = await workbookWith({ Data: rows }, { merges })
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

  const table = [
    ['Gloss', 'A'],
    ['dog', 'ka'],
  ]

  it.each([
    ['superscript', 'hwjnɣʕʔŋə', 'ʰʷʲⁿˠˤˀᵑᵊ'],
    ['superscript', '214-35', '²¹⁴⁻³⁵'],
    ['superscript', '(w)ʰ é', '⁽ʷ⁾ʰ ᵉ\u0301'],
    ['subscript', '2ax', '₂ₐₓ'],
  ] as const)('writes the %s %s in Unicode', (position, typed, text) => {
    expect(shift(typed, position)).toEqual({ text, lacking: [] })
  })

  it('takes the font of a run without one from its cell', async () => {
    const richText: RichTextRun[] = [{ text: 'ka' }, { text: ' ko', font: { bold: true } }]
    const cells = cellsOf({ '1,1': { richText, style: { font: { strikethrough: true } } } })
    expect((await gridOf(await workbookWith({ Data: table }, cells))).rows[1]!.cells).toEqual(['dog', 'ko'])
  })

  it('drops the author from a comment, and reads a thread in place of its stand-in', async () => {
    const comments = cellsOf({
      '0,0': { comment: { author: 'Ana Ruiz', text: 'Compare:\nkuri' } },
      '1,0': { comment: { author: 'Ana Ruiz', text: 'Ana Ruiz:\nor wolf' } },
      '1,1': { comment: { author: 'tc={1}', text: '[Threaded comment]' } },
    })
    const bytes = altered(await workbookWith({ Data: table }, comments), {
      'xl/worksheets/_rels/sheet1.xml.rels': (xml) =>
        xml.replace('</Rel', '<Relationship Id="t" Type="x/threadedComment" Target="../thread.xml"/></Rel'),
      'xl/thread.xml': () => `<ThreadedComments>
        <threadedComment ref="B2" id="1" personId="p"><text>A loan?</text></threadedComment>
        <threadedComment id="2" parentId="1" personId="p"><text>No.</text></threadedComment></ThreadedComments>`,
    })
    expect((await gridOf(bytes)).rows.map((row) => row.comments)).toEqual([
      { 0: 'Compare:\nkuri' },
      { 0: 'or wolf', 1: 'A loan?\nNo.' },
    ])
  })

  it('reads past a table, a tab that is a chart, and colour in the farthest cell', async () => {
    const tables = [{ name: 'Words', range: 'A1:B2', columns: [{ name: 'Gloss' }, { name: 'A' }] }]
    const withLastCell = async (cell: string) =>
      altered(await workbookWith({ Data: table }, { tables }), {
        'xl/workbook.xml': (xml) =>
          xml.replace('<sheets>', '<sheets><sheet name="Chart" sheetId="9" r:id="c"/>'),
        'xl/_rels/workbook.xml.rels': (xml) =>
          xml.replace(
            '</Rel',
            '<Relationship Id="c" Type="x/chartsheet" Target="chartsheets/sheet1.xml"/></Rel',
          ),
        'xl/worksheets/sheet1.xml': (xml) =>
          xml.replace('</sheetData>', `<row r="9000">${cell}</row></sheetData>`),
      })
    const { rows } = await gridOf(await withLastCell('<c r="XFD9000" s="0"/>'))
    expect(rows.map(({ cells }) => cells)).toEqual(table)
    const far = await withLastCell('<c r="XFD9000"><v>1</v></c>')
    expect(await refusal(gridOf(far))).toMatch(/limit of [\d,]+ cells in a sheet/)
  })

  it('gives back any text that was written', async () => {
    const rows = [
      ['_x0041_', '_x00e9_', '_x005F_'],
      ['<a & b>', 'a\nb\u0001', '#N/A'],
    ]
    expect((await gridOf(await formatWorkbook(rows, 'out.xlsx'))).rows.map(({ cells }) => cells)).toEqual(
      rows,
    )
  })

  it('refuses other archives, damaged ones and those that unpack past the limit', async () => {
    const archive = Buffer.from(zipSync({ 'a.txt': Buffer.from('text') }, { level: 0 }))
    expect(await refusal(read(archive))).toMatch(/holds no CLDF dataset, LIFT dictionary or Excel workbook/)
    expect(await refusal(read(archive.subarray(0, 40)))).toMatch(/is damaged/)
    const unpackedSizeField = archive.indexOf('PK\x01\x02') + 24
    archive.writeUInt32LE(2 ** 30, unpackedSizeField)
    expect(await refusal(read(archive))).toMatch(/limit of 250 MB for an unpacked archive/)
  })
})
