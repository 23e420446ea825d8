import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PDFArray, PDFDict, PDFDocument, PDFHexString, PDFName } from '@cantoo/pdf-lib'
import { beforeAll, expect, test } from 'vitest'
import { isOnPath } from '../../scripts/setup/paths.js'
import { isSealed } from '../../src/main/formats/dictionary/seal.ts'
import { scratch } from '../support/scratch.ts'
import { skipsWithout } from '../support/tools.ts'
import { specimen } from './specimen.ts'

const file = scratch()
const root = join(import.meta.dirname, '../..')
const path = file('book.pdf')
const count = 400
/** Spaces fill a part and take no room on its pages, so that the second begins among the entries. */
const ballast = ' '.repeat(215_000)
let progress: number[]

beforeAll(() => {
  const book = specimen(count)
  book.sections[3]!.blocks.splice(2, count - 1)
  book.sections[0]!.blocks.push({ kind: 'text', runs: [`a${ballast}b`] })
  const document = file('book.json', JSON.stringify(book))
  const command = [
    join(root, 'scripts/bootstrap.js'),
    'print',
    join(root, 'out/main/print.js'),
    document,
    path,
  ]
  progress = execFileSync(process.execPath, command, { encoding: 'utf8' }).trim().split('\n').map(Number)
})

test('a book is printed in parts, and is Urform’s own until it is annotated', () => {
  expect(progress).toHaveLength(2)
  expect(progress[0]).toBeLessThan(progress[1]!)
  expect(isSealed(readFileSync(path))).toBe(true)
  expect(isSealed(Buffer.concat([readFileSync(path), Buffer.from('%%EOF')]))).toBe(false)
})

test.skipIf(skipsWithout(isOnPath('pdftotext')))(
  'the parts join without a seam, under true guide words and contents',
  () => {
    const pages = execFileSync('pdftotext', ['-raw', path, '-'], { encoding: 'utf8' })
      .split('\f')
      .slice(0, -1)
    const entriesOn = pages.map((page) => page.match(/(?<=^\d+\. ?)\*pāka\d+/gm) ?? [])
    expect(entriesOn.flat()).toEqual(Array.from({ length: count }, (_unused, index) => `*pāka${index + 2}`))
    for (let page = 4; page < pages.length - 2; page++) {
      const entries = entriesOn[page]!
      expect(entries.length).toBeGreaterThan(30)
      expect(pages[page]).toContain(`${entries[0]} Entries ${entries.at(-1)}\n${page - 1}\n`)
    }
    expect(pages[1]).toContain(`Entries 2\nIndex ${pages.length - 2}`)
  },
)

test('bookmarks and links lead to their pages, across parts', async () => {
  const pdf = await PDFDocument.load(readFileSync(path))
  const pages = pdf.getPages()
  const pageOf = (item: PDFDict) =>
    pages.findIndex(({ ref }) => ref === item.lookup(PDFName.of('Dest'), PDFArray).get(0))
  const from = (item?: PDFDict): [string, number][] =>
    item
      ? [
          [item.lookup(PDFName.of('Title'), PDFHexString).decodeText(), pageOf(item)],
          ...['First', 'Next'].flatMap((key) => from(item.lookupMaybe(PDFName.of(key), PDFDict))),
        ]
      : []
  const last = pages.length - 1
  const outline = pdf.catalog.lookup(PDFName.of('Outlines'), PDFDict).lookup(PDFName.of('First'), PDFDict)
  expect(Object.fromEntries(from(outline))).toEqual({
    Introduction: 2,
    Sounds: 2,
    Entries: 3,
    '*k': 3,
    '*p': 3,
    Index: last,
    North: last,
  })
  const links = pages[last]!.node.Annots()!
    .asArray()
    .map((link) => pageOf(pdf.context.lookup(link, PDFDict)))
  expect(links).toEqual([3, 3, last - 1])
})
