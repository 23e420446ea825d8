import { expect, test } from 'vitest'
import { dealBalanced } from '../../src/core/training/balanced-split.ts'
import type { CognateSet } from '../../src/core/lexicon/cognates.ts'
import { attestationOf } from '../../src/core/lab/attestation.ts'
import { filterOf, setFilters, tupleCap, tupleCount, tuplesOf } from '../../src/core/training/preparation.ts'
import { Random } from '../../src/core/math/random.ts'

/** A cell for each language, with its variants parted by slashes. */
const setOf = (protoform: string, ...cells: string[]): CognateSet => ({
  protoform: [...protoform],
  reflexes: cells.flatMap((cell, language) =>
    cell === '' ? [] : cell.split('/').map((form) => ({ language, segments: [...form] })),
  ),
})
const spelt = (set: CognateSet) =>
  tuplesOf(set).map((tuple) => tuple.map(({ segments }) => segments.join('')).join(' '))

test('a set becomes every choice among its different reflexes, the main forms first', () => {
  expect(spelt(setOf('axis', 'asse/asse', 'ais/essieu', '', 'eje/axis'))).toEqual([
    'asse ais eje',
    'asse ais axis',
    'asse essieu eje',
    'asse essieu axis',
  ])
})

test('the cap keeps the tuples that differ least from the main forms', () => {
  const wide = setOf('x', ...Array<string>(30).fill('a/b'))
  const tuples = spelt(wide)
  expect([tuples.length, new Set(tuples).size, tupleCount(wide)]).toEqual([tupleCap, tupleCap, tupleCap])
  expect(tuples.map((tuple) => tuple.split('b').length - 1)).toEqual([0, ...Array<number>(30).fill(1), 2])
})

const small = [
  setOf('a', 'a', 'a/b', 'a'),
  setOf('b', 'b/c/d', 'b', ''),
  setOf('c', '', '', 'c/d'),
  setOf('d', '', '', ''),
]

test('filters count languages, not forms', () => {
  const kept = setFilters.map((filter) => small.filter(filterOf(filter, small)).length)
  expect(kept).toEqual([4, 2, 1])
})

test('the coverage table counts sets or tuples, and leaves out languages without reflexes', () => {
  const languages = ['It', 'Fr', 'Es', 'Latin'].map((name, id) => ({ id, name }))
  expect(attestationOf(small, languages, false)).toEqual({
    languages: ['It', 'Fr', 'Es'],
    pairs: [
      [2, 2, 1],
      [2, 2, 1],
      [1, 1, 2],
    ],
    allBut: [1, 1, 2],
    triples: [{ languages: ['It', 'Fr', 'Es'], count: 1 }],
    kept: { all: 3, comparable: 2, full: 1 },
    capped: 0,
  })
  expect(attestationOf(small, languages, true).kept).toEqual({ all: 7, comparable: 5, full: 2 })
})

/** 4,000 sets of about 3,200 etyma, with gaps, variants and a few very large sets. */
function largeFamily(): CognateSet[] {
  const random = new Random(5)
  const below = (limit: number) => Math.floor(random.next() * limit)
  return Array.from({ length: 4000 }, (_, index) => {
    const etymon = `e${below(8000)}`
    const cells = [0.3, 0.6, 0.9, 0.8, 0.7].map((chance) => {
      const count = random.next() > chance ? 0 : index % 40 === 0 ? 3 : random.next() < 0.1 ? 2 : 1
      return Array.from({ length: count }, (_, variant) => `${index}v${variant}`).join('/')
    })
    return setOf(etymon, ...cells)
  })
}

test.each([1, 2, 3])(
  'the balanced split keeps 80/10/10 in everything, under every filter (seed %i)',
  (seed) => {
    const sets = largeFamily()
    const parts = dealBalanced(sets, [80, 10, 10], seed)
    const etyma = (some: CognateSet[]) => new Set(some.map(({ protoform }) => protoform!.join(''))).size
    expect(parts.flat()).toHaveLength(sets.length)
    expect(parts.reduce((sum, part) => sum + etyma(part), 0)).toBe(etyma(sets))

    const quantities = [
      etyma,
      (some: CognateSet[]) => some.length,
      (some: CognateSet[]) => some.flatMap(tuplesOf).length,
      ...[0, 1, 2, 3, 4].map(
        (wanted) => (some: CognateSet[]) =>
          some.flatMap(({ reflexes }) => reflexes).filter(({ language }) => language === wanted).length,
      ),
    ]
    for (const keeps of setFilters.map((filter) => filterOf(filter, sets)))
      for (const size of quantities)
        for (const [part, share] of [0.8, 0.1, 0.1].entries())
          expect(Math.abs(size(parts[part]!.filter(keeps)) / size(sets.filter(keeps)) - share)).toBeLessThan(
            0.01,
          )
  },
)

test('the balanced split follows its seed', () => {
  const sets = largeFamily().slice(0, 300)
  const [first, again, other] = [1, 1, 2].map((seed) => dealBalanced(sets, [80, 10, 10], seed)[2]!)
  expect(again).toEqual(first)
  expect(other!.filter((set) => first!.includes(set)).length).toBeLessThan(first!.length / 2)
})
