import { expect, test } from 'vitest'
import { byPhoneticOrder } from '../../src/core/phonology/order.ts'

test('sounds are listed by manner and place, the plain before the marked', () => {
  const sounds = [
    ...'p pʰ pʷ b ᵐb t T d k ʔ ts t͡ʃ f s š h m n ŋ l r w j i iː e a ã aː ai o u ¹ ²'.split(' '),
    '',
  ]
  expect(sounds.toSorted().sort(byPhoneticOrder)).toEqual(sounds)
  expect(sounds.toReversed().sort(byPhoneticOrder)).toEqual(sounds)
})
