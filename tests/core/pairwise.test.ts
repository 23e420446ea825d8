import fc from 'fast-check'
import { expect, it } from 'vitest'
import { alignPair, editDistance } from '../../src/core/alignment/pairwise.ts'

const word = (text: string) => text.split(' ').filter((token) => token !== '-')

it('counts edits by segment', () => {
  expect(editDistance([...'kitten'], [...'sitting'])).toBe(3)
  expect(editDistance(word('t͡sʰ a'), word('k a'))).toBe(1)
  expect(editDistance([], word('k a'))).toBe(2)
})

it.each([
  ['n o - k t e', 'n o̯ a p t e'],
  ['n o t e', 'n ɥ - i'],
  ['k a n ˥', 'k ã - ˨˩'],
  ['m a ʔ -', 'm a - ⁵⁵'],
  ['- s t e l a', 'e s t e ʎ a'],
  ['k w a', 'k u a'],
  ['p l a', 'f - a'],
  ['a t -', 'a - a'],
])('aligns %s with %s', (upper, lower) => {
  const columns = alignPair(word(upper), word(lower))
  expect([0, 1].map((side) => columns.map((column) => column[side] ?? '-').join(' '))).toEqual([upper, lower])
})

it('keeps both words whole and in order', () => {
  const words = fc.array(fc.constantFrom('a', 'i', 'j', 't', 'kʰ', '+', '-', '˥', 'í/i'))
  const property = fc.property(words, words, (left, right) => {
    const columns = alignPair(left, right)
    expect(columns.flatMap(([token]) => token ?? [])).toEqual(left)
    expect(columns.flatMap(([, token]) => token ?? [])).toEqual(right)
    expect(columns).not.toContainEqual([null, null])
  })
  fc.assert(property, { seed: 1 })
})
