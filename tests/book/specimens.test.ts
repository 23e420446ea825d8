import { expect, test } from 'vitest'
import type { Block } from '../../src/main/formats/dictionary/document.ts'
import { landmarksWith } from '../../src/main/formats/dictionary/landmarks.ts'
import { type Chapter, sectionsOf } from '../../src/main/formats/dictionary/parts.ts'
import { specimenOf } from '../../src/main/formats/dictionary/specimen.ts'
import type { BookPlace } from '../../src/shared/book/contract.ts'

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index))
const part = (id: string, blocks: Block[], title = id) => ({ id, title, blocks: () => blocks })
const table = (name: string): Block => ({
  kind: 'table',
  caption: [name],
  header: [['a']],
  rows: times(40, () => [['b']]),
})
const entry = (number: number): Block[] => [
  { kind: 'entry', runs: [`entry ${number}`] },
  ...times(6, (): Block => ({ kind: 'detail', runs: [`detail ${number}`] })),
]
const chapters: Chapter[] = [
  {
    section: 'correspondences',
    title: 'Tables',
    preface: 'How',
    parts: times(9, (n) => part(`t${n}`, [table(`t${n}`)])),
  },
  { section: 'entries', title: 'Entries', parts: times(90, (n) => part(`set:${n}`, entry(n))) },
  {
    section: 'glossIndex',
    title: 'Index',
    parts: [
      part(
        'index',
        times(900, (n) => ({ kind: 'index', runs: [`${n}`] })),
      ),
    ],
  },
]

function blocksAt(place: BookPlace) {
  const specimen = specimenOf(chapters, place)
  return sectionsOf(specimen.chapters, specimen.earlier).flatMap(({ blocks }) => blocks)
}

test('turning the pages shows every block once, with the number that it has in the book, and cuts no entry', () => {
  const places: BookPlace[] = []
  for (let place: BookPlace | null = 'title'; place; place = specimenOf(chapters, place).next)
    places.push(place)
  expect(places.length).toBeGreaterThan(5)
  expect(places.flatMap(blocksAt)).toEqual(sectionsOf(chapters).flatMap(({ blocks }) => blocks))
  expect(places.map((place) => blocksAt(place)[0].kind)).not.toContain('detail')
})

test('turning back from the end reaches the title, and cuts no entry either', () => {
  const places: BookPlace[] = []
  let place: BookPlace | null = { part: 'index', block: 899 }
  for (; place && places.length < 50; place = specimenOf(chapters, place).previous) places.push(place)
  expect(places.at(-1)).toBe('title')
  expect(places.map((each) => blocksAt(each)[0].kind)).not.toContain('detail')
})

test('a set that has left the book gives way to the first entry, and another part to the title', () => {
  expect(specimenOf(chapters, { part: 'set:gone', block: 0 }).start).toEqual({ part: 'set:0', block: 0 })
  expect(specimenOf(chapters, { part: 'tree', block: 0 }).start).toBe('title')
})

test('a search ignores case and diacritics, and puts whole words first', () => {
  const parts = ['*matau ‘hook’', '*māta ‘eye’', '*lima ‘hand’'].map((title) => part(title, [], title))
  const found = landmarksWith([{ section: 'entries', title: 'Entries', parts }], '*MATA')
  expect(found.map(({ text }) => text)).toEqual(['*māta ‘eye’', '*matau ‘hook’'])
})
