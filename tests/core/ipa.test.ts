import { expect, it } from 'vitest'
import { kindOf } from '../../src/core/phonology/ipa.ts'

it.each([
  ['vowel', 'i y ɨ ʉ ɯ u ɪ ʏ ʊ e ø ɘ ɵ ɤ o ə ɛ œ ɜ ɞ ʌ ɔ æ ɐ a ɶ ɑ ɒ ã i̯ɔ ˀa'],
  ['glide', 'j wʰ ɥ'],
  ['consonant', 'ᵐb t͡ɕʰ ç h₂ ʔ ŋ̩'],
  ['tone', '˨˩˦ 55 ⁵⁵ 入 ˈ'],
  ['other', '- + \u0325'],
])('knows each %s', (kind, sounds) => {
  expect(sounds.split(' ').filter((sound) => kindOf(sound) !== kind)).toEqual([])
})
