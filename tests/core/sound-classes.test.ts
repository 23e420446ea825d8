import fc from 'fast-check'
import { expect, test } from 'vitest'
import { soundClass, soundSimilarity } from '../../src/core/phonology/sound-classes.ts'

test.each([
  ['pʰ', 'labial stop'],
  ['t͡ʃ', 'affricate'],
  ['ⁿd', 'dental stop'],
  ['ŋg', 'velar stop'],
  ['ç', 'sibilant'],
  ['ãi', 'open vowel'],
  ['í/u', 'close back vowel'],
  ['ʼ', 'laryngeal'],
  ['⁵⁵', 'tone'],
  ['上', 'tone'],
  ['+', 'boundary'],
  ['ж', 'other'],
  ['', 'other'],
])('%s is of the class %s', (segment, name) => expect(soundClass(segment)).toBe(name))

test('similarity falls from the same sound to a vowel', () => {
  expect(['t', 'tʰ', 'd', 'ts', 's', 'k', 'm', 'a'].map((other) => soundSimilarity('t', other))).toEqual([
    1, 0.9, 0.75, 0.55, 0.45, 0.35, 0.2, 0,
  ])
})

test('similarity is symmetric and between 0 and 1 for any tokens', () => {
  const token = fc.oneof(fc.string({ unit: 'binary', maxLength: 3 }), fc.constantFrom(...'aijwtsʔ+⁵'))
  fc.assert(
    fc.property(token, token, (left, right) => {
      const similarity = soundSimilarity(left, right)
      return similarity >= 0 && similarity <= 1 && similarity === soundSimilarity(right, left)
    }),
    { seed: 1, numRuns: 500 },
  )
})
