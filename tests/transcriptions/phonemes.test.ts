import { expect, test } from 'vitest'
import { readTyped, segment, spell } from '../../src/core/phonology/segments.ts'
import { isForeign, soundsOf } from '../../src/core/transcriptions/answers.ts'
import { textsFor, transcribed } from '../../src/core/transcriptions/phonemes.ts'
import { spellingOf } from '../../src/core/transcriptions/spelling.ts'

const segmentsOf = (ipa: string) => soundsOf({ ipa }, 'fr-fr').segments

test.each([
  ['n_ˈo_tʃ_e', 'n ˈ o t͡ʃ e'],
  ['p_ˈi_tsː_a', 'p ˈ i t͡sː a'],
  ['ˈaʊ_t_s', 'ˈ a ʊ t s'],
  ['(en)_w_iː_k_(fr)', 'w iː k'],
  ['l_e-_z a__m_i_', 'l e z a m i'],
  ['a_tsʲʲ', 'a t͡sʲ'],
  ['n_ʲ_a', 'nʲ a'],
  ['s_ɐ̃ʊ̃', 's ɐ̃ ʊ̃'],
])('the answer %s has the segments %s, and so has its text', (answer, segments) => {
  expect(segmentsOf(answer).join(' ')).toBe(segments)
  expect(segment(spell(segmentsOf(answer))).join(' ')).toBe(segments)
  expect(isForeign(answer)).toBe(answer.includes('(en)'))
})

test('what has no IPA is named, and a sound that is not printed keeps its place', () => {
  expect(soundsOf({ ipa: 'd_??_ç' }, 'nl')).toEqual({ segments: ['d', '?', 'ç'], unknown: ['??'] })
  expect(soundsOf({ ipa: 'b^_a' }, 'nl')).toEqual({ segments: ['b', 'a'], unknown: ['b^'] })
  expect(soundsOf({ ipa: 'm_ɑ5' }, 'cmn')).toEqual({ segments: ['m', 'ɑ', '?'], unknown: ['ɑ5'] })
})

test.each([
  ['h ô t e', 'fr-fr', ['hôte']],
  ['l u: c e m', 'la', ['lūcem']],
  ['a b - r o g a r', 'pt', ['ab-rogar']],
  ['*gato-s', 'es', ['gatos', 'gato', 's']],
  ['buenos días', 'es', ['buenos días', 'buenos', 'días']],
  ['casa2!', 'es', ['casa']],
  ['ni3', 'cmn-latn-pinyin', ['ni3']],
])('%s is given to the voice %s as %j', (text, voice, texts) => {
  const segments = text.split(' ').length > 2 ? readTyped(text, true) : segment(text)
  expect(textsFor(spellingOf(text, segments, false, voice)!)).toEqual(texts)
})

test('a form is not read without letters, or if its cognate morpheme would be lost', () => {
  expect(spellingOf('12?', ['12', '?'], false, 'es')).toBeNull()
  expect(spellingOf('chats', ['ʃ', 'a', '+', 'z'], true, 'fr-fr')).toBeNull()
  expect(spellingOf('chats', ['ʃ', 'a', '+', 'z'], false, 'fr-fr')?.parts).toEqual(['chats'])
})

test.each([
  ['amic-i', ['a_m_ˈi_tʃ_i', 'ˈa_m_i_k', 'ˈi'], false, 'a m i t͡ʃ + i'],
  ['chat-s', ['ʃ_ˈa', 'ʃ_ˈa', 'ˈɛ_s'], false, 'ʃ a + s/'],
  ['in-nato', ['i_n_n_ˈa_t_o', 'ˈi_n', 'n_ˈa_t_o'], false, 'i n + n a t o'],
  ['cant-are', ['k_a_n_t_ˈa_r_e', 'k_ˈa_n_t', 'ˈa_r_e'], true, 'k a n t + ˈ a r e'],
  ['bello', ['b_ˈɛ_l_l_o'], false, 'b ɛ lː o'],
])('%s keeps its morphemes', (text, answers, stress, segments) => {
  const spelling = spellingOf(text, segment(text), true, 'it')!
  expect(transcribed(spelling, answers.map(segmentsOf), stress).join(' ')).toBe(segments)
})
