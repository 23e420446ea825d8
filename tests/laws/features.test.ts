import { expect, test } from 'vitest'
import { soundsAlike } from '../../src/core/laws/phonology.ts'
import { run } from './support.ts'

test.each([
  ['[voiceless]', 'ŋ̊ ŋ̥ ȵ̊ b̥ ʦ', 'ŋ t̬ å'],
  ['[+syl]', 'ŋ̍ ŋ̩ ŋ̍́ ai̯', 'ŋ i̯ y̑'],
  ['[affricate]', 'ʦ ʧʰ ʥ t͡s tʂ dʐ č tθ ⁿdz', 't s'],
  ['[glide]', 'i̯ u̯ y̑ j', 'i ai̯'],
  ['V', 'i ai̯ i̯a', 'i̯'],
  ['[+long]', 'áː aː ã́ː', 'á'],
  ['[+sg]', 'bʱ ʰt tʰʷ tʷʰ', 't'],
  ['[stop]', 'ᵐb mb', 'm'],
])('%s has %s, and not %s', (name, members, others) => {
  const marked = (sounds: string) =>
    sounds.split(' ').filter((sound) => run(`∅ > x / ${name} _`, sound) !== sound)
  expect(marked(`${members} ${others}`)).toEqual(members.split(' '))
})

test.each([
  ['C > [-voice]', 'ᵐb mb ⁿdʷ bb', 'ᵐp mp ⁿtʷ pp', ''],
  ['C > [-voice]', 'ŋ', 'ŋ̊', 'ŋ̊'],
  ['C > [+voice]', 'ŋ̊ ʦ tʂ', 'ŋ ʣ dʐ', 'ʣ dʐ'],
  ['V > [-long]', 'áː', 'á', ''],
  ['V > [+nasal]', 'áː', 'ã́ː', ''],
  ['C > [-sg]', 'ʰt', 't', ''],
  ['ts > s', 'ʦ', 's', ''],
  ['ŋ̥ > h', 'ŋ̊', 'h', ''],
])('%s turns %s into %s', (text, word, result, others) =>
  expect(run(text, word, others).normalize()).toBe(result.normalize()),
)

test('two ways to write a sound are one reflex', () => {
  expect(soundsAlike(['ʧ', 'a', 'ŋ̊'], ['t', 'ʃ', 'a', 'ŋ̥'])).toBe(true)
})
