import { expect, test } from 'vitest'
import { parseTabbed } from '../../src/core/lexicon/tabbed.ts'
import { parseDelimited } from '../../src/main/formats/table/delimited.ts'

const block = 'tooth\tcf. "tusk"\r\neye\t"two\r\n""lines"""\r\near\t\r\n'
const cells = [
  ['tooth', 'cf. "tusk"'],
  ['eye', 'two\n"lines"'],
  ['ear', ''],
]

test('a quotation mark in one cell does not change how another is read, in the grid or on import', () => {
  expect(parseTabbed(block, 'clipboard')).toEqual({ rows: cells, doubts: [] })
  expect(parseDelimited(block, 'Pasted').rows.map((row) => row.cells)).toEqual(cells)
})

test.each([
  ['a quoted gloss', '"tusk"\tb\n"a" or "b"\tc'],
  ['ditto marks', 'a\t"\nb\t"\n"\t"'],
  ['a column of ditto marks', '"\n"\na\n"'],
  ['marks that open and close in different rows', '"open\ta\nb\tclose"'],
  ['empty cells and rows', '\ta\n\n\t'],
])('%s stay as copied', (_, text) => {
  const rows = text.split('\n').map((row) => row.split('\t'))
  expect([text, `${text}\n`].map((each) => parseTabbed(each, 'clipboard').rows)).toEqual([rows, rows])
})

test('ditto marks stay text beside a quoted cell, and the row where they could open a cell is named', () => {
  const text = 'one\t"two\nlines"\nsun\t"\nday\t"\n'
  const rows = [
    ['one', 'two\nlines'],
    ['sun', '"'],
    ['day', '"'],
  ]
  const doubt = { row: 2, message: 'A quotation mark was read as text.' }
  expect(parseTabbed(text, 'clipboard')).toEqual({ rows, doubts: [doubt] })
  const grid = parseDelimited(text, 'A file')
  expect([grid.rows.map((row) => row.cells), grid.notices]).toEqual([rows, [{ kind: 'warning', ...doubt }]])
})

test('in a file, a quoted cell that may have swallowed a row is named', () => {
  const { rows, notices } = parseDelimited('A\tB\nka\t"open\nta\tclose"\n', 'A file')
  expect(rows[1]!.cells).toEqual(['ka', 'open\nta\tclose'])
  expect(notices).toEqual([{ kind: 'warning', row: 2, message: expect.stringContaining('several lines') }])
})
