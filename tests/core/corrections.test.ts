import { expect, test } from 'vitest'
import { isCorrection } from '../../src/core/lexicon/corrections.ts'
import { segment } from '../../src/core/phonology/segments.ts'

test.each([
  ['a', 'e', true],
  ['*nokte', 'nókʷti', true],
  ['ma⁵⁵', 'ma²¹⁴', true],
  ['ti', 'mikal-ti', true],
  ['nono', 'kiri', false],
  ['mata', 'mano', false],
  ['ma⁵⁵', 'ni⁵⁵', false],
  ['a', 'banana', false],
])('%s > %s is a correction: %s', (text, typed, expected) => {
  expect(isCorrection({ text, segments: segment(text) }, typed, segment)).toBe(expected)
})

test('a form is corrected by writing it as its segments are', () => {
  expect(isCorrection({ text: 'whaa', segments: ['f', 'aː'] }, 'faː', segment)).toBe(true)
})
