import { expect, it } from 'vitest'
import { fold } from '../../src/core/lexicon/folding.ts'

it.each([
  ['*T͡sʰ ãː', 'tsa'],
  ['Țară', 'tara'],
  ['k’a\u200Bɡa', 'kaga'],
  ['h₂ent', 'hent'],
  ['ʃ ɛ ŋ ⁵⁵', 'ʃɛŋ⁵⁵'],
  ['犬', '犬'],
])('folds %s to %s', (text, expected) => {
  expect(fold(text)).toBe(expected)
})
