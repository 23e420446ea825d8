import { expect, it } from 'vitest'
import { fromXsampa } from '../../src/core/phonology/xsampa.ts'

it.each([
  ['t_S_ha:', 't͡ʃʰaː'],
  ['"TINk@', 'ˈθɪŋkə'],
  ['r\\`r\\r`r', 'ɻɹɽr'],
  ['b_<a~k_>', 'ɓãkʼ'],
  ['|\\|\\a|\\', 'ǁaǀ'],
  ['t_?\\n=', 'tˤn̩'],
  ['ma_5_5', 'ma⁵⁵'],
  ['*(s)ga-ʃ a', '*(s)ga-ʃ a'],
])('turns %s into %s', (text, expected) => {
  expect(fromXsampa(text)).toBe(expected)
})
