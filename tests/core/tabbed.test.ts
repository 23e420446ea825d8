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
  expect(parseTabbed(block)).toEqual(cells)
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
  expect([parseTabbed(text), parseTabbed(`${text}\n`)]).toEqual([rows, rows])
})
