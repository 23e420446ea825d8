import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { AlignedSet } from '../../src/core/alignment/aligned.ts'
import { Aligner } from '../../src/core/alignment/aligner.ts'
import * as editing from '../../src/core/alignment/editing.ts'
import { readAlignment, writeAlignment } from '../../src/core/alignment/notation.ts'
import type { MemberWord, UnalignedSet } from '../../src/core/alignment/sets.ts'
import type { Word } from '../../src/core/lexicon/cognates.ts'

const split = (text: string) => text.split(' ')
const shown = (cells: readonly Word[]) => cells.map((cell) => cell.join('.') || '-').join(' ')
const cellsOf = (text: string) => split(text).map((cell) => (cell === '-' ? [] : cell.split('.')))

/** A form, or after `=` its kept alignment. */
function wordOf(text: string, index: number): MemberWord {
  const tokens = text === '' ? [] : split(text.replace('=', ''))
  const segments = tokens.filter((token) => !/^[-()]$/.test(token)).flatMap((token) => token.split('.'))
  const kept = text.startsWith('=') ? readAlignment(tokens, segments) : null
  return { member: index + 1, language: index + 1, regular: true, segments, kept }
}

function setOf(set: number, daughters: string[], protoform?: string): UnalignedSet {
  return { set, daughters: daughters.map(wordOf), protoform: protoform ? wordOf(protoform, 99) : null }
}

function alignerOf(sets: UnalignedSet[], aligner = new Aligner()): Aligner {
  for (const words of sets) aligner.update(words.set, words)
  aligner.learn()
  return aligner
}

const aligned = (daughters: string[], protoform?: string) =>
  alignerOf([setOf(1, daughters, protoform)]).aligned(1)!
const rowsOf = ({ rows, protoform }: AlignedSet) =>
  [...rows, protoform ?? []].flat().map(({ cells }) => shown(cells))

describe('automatic alignment', () => {
  test.each([
    [['k ʐ ɔ ʔ ⁵⁵', 'k - a k -', 'kʰ - ɛ ʔ ⁴', 'k j a - ³¹']],
    [['h a l a', '- a r a', '- a ⁿg a']],
    [['m a t a + n i', 'm a t a - - -', 'm a d a + n e']],
    [['e s k w e l a', '- s k w o l a', 'e - k - o l -']],
    [['pʰ o - ⁵⁵', 'pʰ a ʔ -']],
    [['l o m a - -', 'r o m a k a']],
    [['t a']],
  ])('%j', (rows) => {
    expect(rowsOf(aligned(rows.map((row) => row.replaceAll(/- | -/g, '').replace(' -', ''))))).toEqual(rows)
  })

  test('a correspondence that the project shows often outweighs the sound classes', () => {
    const doubtful = setOf(1, ['t a k a', 'k a'])
    const others = [...'aeiou'].flatMap((first) =>
      [...'aeiou'].flatMap((last) => [
        [`t ${first} m ${last}`, `k ${first} m ${last}`],
        [`l ${first} t ${last}`, `l ${first} k ${last}`],
        [`p ${first} k ${last}`, `p ${first} ʔ ${last}`],
      ]),
    )
    const sets = others.map((forms, index) => setOf(index + 2, forms))
    expect(rowsOf(alignerOf([doubtful]).aligned(1)!)[1]).toBe('- - k a')
    expect(rowsOf(alignerOf([doubtful, ...sets]).aligned(1)!)[1]).toBe('k a - -')
  })

  const form = fc
    .array(fc.constantFrom(...split('p t k s m r j w ʔ a i u ai ⁵⁵ + ж')), { maxLength: 7 })
    .map((segments) => segments.join(' '))

  test('any forms come out whole, in columns that no protoform changes', () => {
    fc.assert(
      fc.property(fc.array(form, { maxLength: 45, size: 'max' }), form, (forms, protoform) => {
        const full = aligned(forms, protoform)
        const rows = [...full.rows, full.protoform ?? []].flat()
        expect(rows.map(({ cells }) => cells.flat().join(' '))).toEqual(
          protoform ? [...forms, protoform] : forms,
        )
        expect(rows.every(({ cells }) => cells.length === full.aside.length)).toBe(true)
        expect(full.aside.every((_, at) => rows.some(({ cells }) => cells[at]!.length > 0))).toBe(true)
        const isShared = (_: Word, at: number) => full.rows.some(({ cells }) => cells[at]!.length > 0)
        expect(full.rows.map(({ cells }) => shown(cells.filter(isShared)))).toEqual(rowsOf(aligned(forms)))
      }),
      { seed: 1, numRuns: 15 },
    )
  })

  test('one edit among many sets leaves the others alone, and so does any number of protoforms', () => {
    const forms = ['p a t a', 'f a t']
    const ids = Array.from({ length: 40 }, (_, index) => index + 1)
    const aligner = alignerOf(ids.map((set) => setOf(set, forms)))
    const before = aligner.aligned(2)!
    alignerOf([setOf(1, ['p a t a', 'a t a'])], aligner)
    expect(aligner.aligned(2)).toBe(before)
    expect(rowsOf(aligner.aligned(1)!)).toEqual(['p a t a', '- a t a'])
    alignerOf(
      ids.slice(1).map((set) => setOf(set, forms, 'p a t a')),
      aligner,
    )
    expect(aligner.aligned(2)!.rows).toBe(before.rows)
  })
})

describe('kept alignments', () => {
  test('stay as they are, and a new form and a protoform are fitted in', () => {
    const set = aligned(['=p a.i - t ( a n )', '=- e f t ( a - )', 's p e t a'], 'p ai t a n u')
    expect(rowsOf(set)).toEqual([
      '- p a.i - t a n -',
      '- - e f t a - -',
      's p e - t a - -',
      '- p ai - t a n u',
    ])
    expect(set.aside).toEqual([false, false, false, false, false, true, true, false])
    expect(set.kept).toBe(true)
  })

  test('a row of another width is fitted in, and a column that is left empty goes', () => {
    expect(rowsOf(aligned(['=t a', '=- t a -', '=- d a n']))).toEqual(['t a -', 't a -', 'd a n'])
  })

  test('one row stays kept among forms without one, but bare rows of different widths are no alignment', () => {
    expect([aligned(['=t a', 'd a n']).kept, aligned(['=t a', '=d a n']).kept]).toEqual([true, false])
  })

  test('a kept protoform keeps its place', () => {
    expect(rowsOf(aligned(['=- t a', '=- d a'], '=t - a'))).toEqual(['- t a', '- d a', 't - a'])
  })
})

describe('notation', () => {
  test.each([
    ['k a.í/i - ( t a )', 'k a í/i t a', null, 'k a.i - t a'],
    ['- n i', 'm a + n i', 1, '- n i'],
    ['m a - + n i', 'm a + n i', null, 'm a - + n i'],
    ['h/.a -', 'h/ a', null, 'a -'],
    ['t a.i', 't a.i', null, 't a.i'],
  ])('%s is read and written back', (alignment, form, morpheme, cells) => {
    const row = readAlignment(split(alignment), split(form), { morpheme })!
    expect(shown(row.cells)).toBe(cells)
    expect(writeAlignment(row, split(form), { morpheme }).join(' ')).toBe(alignment)
  })

  test('any sign of a boundary will do, and a whole word’s alignment serves one morpheme', () => {
    expect(shown(readAlignment(split('m a ◦ - i'), split('m a + i'))!.cells)).toBe('m a + - i')
    expect(shown(readAlignment(split('m a ◦ - i'), split('m a + i'), { morpheme: 1 })!.cells)).toBe('- i')
  })

  test.each(['t a', 't a k a', 't e k'])('%s does not fit t a k', (alignment) => {
    expect(readAlignment(split(alignment), split('t a k'))).toBeNull()
  })
})

describe('editing', () => {
  const left = (grid: editing.Grid, place: editing.Place) => editing.move(grid, place, -1)
  const right = (grid: editing.Grid, place: editing.Place) => editing.move(grid, place, 1)
  const gridOf = (text: string) => {
    const rows = text.split(' | ').map(cellsOf)
    return { rows, aside: rows[0]!.map(() => false) }
  }

  test.each([
    ['right into a gap', right, 'a b - c | a b d c', 0, '- a b c | a b d c', 1],
    ['right past the end', right, 'a b | a b', 1, 'a - b | a b -', 2],
    ['left past the start', left, 'a b | a b', 0, 'a - b | - a b', 0],
    ['left, which empties a column', left, 'a - b | a b -', 2, 'a b | a b', 1],
    ['a gap', right, '- a b | c a b', 0, 'a - b | c a b', 1],
    ['close a gap', editing.closeGap, '- a b | c a b', 0, 'a b - | c a b', 0],
    ['new column', editing.separate, 'a p t | a k t', 1, 'a - p t | a k - t', 2],
    ['group', editing.group, 'a i t | e - t', 0, 'a.i t | e t', 0],
    ['ungroup', editing.ungroup, 'a.i t | e t', 0, 'a i t | e - t', 0],
    ['no group with a boundary', editing.group, 'a + t | a + t', 0, undefined, undefined],
    ['no new column for a lone segment', editing.separate, 'a b | a -', 1, undefined, undefined],
  ])('%s', (_, change, before, column, after, columnAfter) => {
    const changed = change(gridOf(before), { rows: [0], column })
    expect([changed?.grid.rows.map(shown).join(' | '), changed?.column]).toEqual([after, columnAfter])
  })

  test('no run of changes loses a segment or leaves a column empty', () => {
    const changes = [
      left,
      right,
      editing.closeGap,
      editing.separate,
      editing.group,
      editing.ungroup,
      editing.toggleAside,
    ]
    const step = fc.tuple(fc.constantFrom(...changes), fc.subarray([0, 1, 2], { minLength: 1 }), fc.nat())
    fc.assert(
      fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
        let grid: editing.Grid = gridOf('p a - t | - e i d | b a + -')
        for (const [change, rows, column] of steps)
          grid = change(grid, { rows, column: column % grid.aside.length })?.grid ?? grid
        expect(grid.rows.map((row) => row.flat().join(''))).toEqual(['pat', 'eid', 'ba+'])
        expect(grid.rows.every((row) => row.length === grid.aside.length)).toBe(true)
        expect(grid.aside.every((_, at) => grid.rows.some((row) => row[at]!.length > 0))).toBe(true)
      }),
      { seed: 1 },
    )
  })
})
