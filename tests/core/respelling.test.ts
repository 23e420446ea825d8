import { describe, expect, it } from 'vitest'
import { compileProfile } from '../../src/core/profiles/profile.ts'
import { segmentsAfter, stretchesOf, textAfter } from '../../src/core/lexicon/respelling.ts'

const word = (text: string): string[] => text.split(' ')

describe('stretchesOf', () => {
  it.each([
    ['hangahuru', 'h a ŋ a h u r u', 'h|a|ng|a|h|u|r|u'],
    ["va'u", 'v a ʔ u', "v|a|'|u"],
    ['whaa', 'f aː', 'wh|aa'],
    ['kɣŋ²¹ khaʔ²¹', 'k ɣ ŋ ²¹ + kʰ a ʔ ²¹', 'k|ɣ|ŋ|²¹| |kh|a|ʔ|²¹'],
    ['*(h)áti', 'h/ á/a t i', '*|(|h|)|á|t|i'],
    ['matai', 'm a + t ai', 'm|a||t|ai'],
    ['ts ai', 'ts ai', 'ts| |ai'],
    ['taxi', 't a k s i', 't|a|x|i'],
    ['agno', 'a ɲ o', 'a|gn|o'],
  ])('cuts %s by %s', (text, segments, expected) => {
    const stretches = stretchesOf(text, word(segments))
    expect(stretches.map(({ text }) => text).join('|')).toBe(expected)
    expect(stretches.flatMap(({ segments }) => segments)).toEqual(word(segments))
  })
})

describe('segmentsAfter', () => {
  it.each([
    ['kɣŋ²¹+khaʔ²¹', 'k ɣ ŋ ²¹ + kʰ a ʔ ²¹', 'kɤŋ²¹+khaʔ²¹', 'k ɤ ŋ ²¹ + kʰ a ʔ ²¹'],
    ['kɣŋ²¹+khaʔ²¹', 'k ɣ ŋ ²¹ + kʰ a ʔ ²¹', 'a⁵⁵+kɣŋ²¹+khaʔ⁵¹', 'a ⁵⁵ + k ɣ ŋ ²¹ + kʰ a ʔ ⁵¹'],
    ['khai', 'kʰ ai', 'phai', 'pʰ ai'],
    ['khai', 'kʰ ai', 'kai', 'k ai'],
    ['hangahuru', 'h a ŋ a h u r u', 'hangaːhulu', 'h a ŋ aː h u l u'],
    ['hangahuru', 'h a ŋ a h u r u', 'hanahuru', 'h a n a h u r u'],
    ["va'u", 'v a ʔ u', "fa'u", 'f a ʔ u'],
    ['háti', 'h/ á/a t i', 'háki', 'h/ á/a k i'],
    ['matai', 'm a + t ai', 'motai', 'm o + t ai'],
    ['matai', 'm a + t ai', 'tai', 't ai'],
    ['ma', 'm a ⁵⁵', 'na', 'n a ⁵⁵'],
    ['*ts ai', 'ts ai', '*tsh ai ŋ', 'tsh ai ŋ'],
    ['kata', 'k a t a', 'khata', 'k h a t a'],
  ])('takes %s (%s) to %s', (text, segments, changed, expected) => {
    expect(segmentsAfter(text, word(segments), changed).join(' ')).toBe(expected)
  })

  it('reads what was touched by the profile, in its place in the word', () => {
    const rules = Object.entries({ c: 'k', e$: 'ə', e: 'e', a: 'a', i: 'i', ch: 'ʃ' })
    const profile = compileProfile(rules.map(([grapheme, output]) => ({ grapheme, output })))
    const read = (text: string): string[] => profile(text).segments
    expect(segmentsAfter('cacai', word('k a k ai'), 'checai', read)).toEqual(word('ʃ e k ai'))
  })
})

describe('textAfter', () => {
  it.each([
    ['hangahuru', 'h a ŋ a h u r u', 'h a ŋ a h u l u', 'hangahulu'],
    ['hangahuru', 'h a ŋ a h u r u', 'h a n a h u r u', 'hanahuru'],
    ["va'u", 'v a ʔ u', 'v a k u', 'vaku'],
    ["va'u", 'v a ʔ u', 'v a u', 'vau'],
    ['*(s)kha²¹ ma', 's kʰ a ²¹ + m a', 'z kʰ a ŋ ²¹ + m a i', '*(z)khaŋ²¹ mai'],
    ['*ts ai', 'ts ai', 's ai', '*s ai'],
  ])('takes %s (%s) to %s', (text, segments, changed, expected) => {
    expect(textAfter(text, word(segments), word(changed))).toBe(expected)
  })
})
