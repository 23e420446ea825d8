import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { readSource } from '../../src/main/formats/read.ts'
import { fileWith, folderWith, read, refusal, tsv } from './support.ts'

const table = tsv('Gloss|A|B', 'one|ka|ko')

test.each([
  ['list.docx', ['[Content_Types].xml', 'word/document.xml'], /list\.docx is a Word document, .* as XLSX/],
  ['list.xlsx', ['[Content_Types].xml', 'word/document.xml'], /list\.xlsx is a Word document/],
  [
    'list.ods',
    ['mimetype', 'content.xml'],
    /list\.ods is an OpenDocument file, but no spreadsheet.* as XLSX/,
  ],
  ['words.zip', ['words/list.tsv'], /words\.zip is a ZIP archive, .* Unpack it/],
  ['broken.xlsx', ['xl/workbook.xml'], /broken\.xlsx cannot be read as an Excel workbook/],
])('the archive %s is refused as what it is', async (name, entries, message) => {
  const archive = zipSync(Object.fromEntries(entries.map((entry) => [entry, Buffer.from(table)])))
  expect(await refusal(readSource(fileWith(archive, name), {}))).toMatch(message)
})

test('a folder is read by its forms.csv, and refused without one', async () => {
  const forms = 'ID,Language_ID,Parameter_ID,Form\n1,A,one,ka\n2,B,one,ko\n'
  const { dataset } = await readSource(folderWith({ 'forms.csv': forms }), {})
  expect(dataset.forms.map(({ text }) => text)).toEqual(['ka', 'ko'])
  expect(await refusal(readSource(folderWith({ 'list.tsv': table }), {}))).toMatch(/holds no CLDF dataset/)
})

test('an option that a format does not heed is reported', async () => {
  expect((await read(table, { proto: 'A', sheet: undefined })).notices).toEqual([])
  expect((await read(table, { sheet: 'Words' })).notices).toEqual([
    { kind: 'warning', message: 'The choice of sheet does not apply to a text table.' },
  ])
})
