import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  analysed,
  isBoundary,
  morphemes,
  readTyped,
  segment,
  segmentWithWarnings,
  spell,
} from '../../src/core/phonology/segments.ts'

const word = (text: string) => (text === '' ? [] : text.split(' '))

describe('segment', () => {
  it.each([
    ['kaᵐba', 'k a ᵐb a'],
    ['ⁿdaⁿ', 'ⁿd aⁿ'],
    ['tⁿa', 'tⁿ a'],
    ['ˀpaʰka', 'ˀp a ʰk a'],
    ['t͡ɕʰy̯ɛn˨˩˦', 't͡ɕʰ y̯ ɛ n ˨˩˦'],
    ['k͜pa', 'k͜p a'],
    ['d̪͡z̪ʷa', 'd̪͡z̪ʷ a'],
    ['ma55', 'm a 55'],
    ['ma⁵⁵ˀpa²¹⁴⁻³⁵', 'm a ⁵⁵ ˀp a ²¹⁴⁻³⁵'],
    ['pit入', 'p i t 入'],
    ['k’a', 'k’ a'],
    ['kʼa', 'kʼ a'],
    ['ʻaʻa', 'ʻ a ʻ a'],
    ['ˈkaːsa:', 'ˈ k aː s a:'],
    ['éç', 'é ç'],
    ['nɔtte', 'n ɔ t t e'],
    ['ka-ta', 'k a + t a'],
    ['=ma', 'm a'],
    ['ka= +ta-', 'k a + t a'],
    [' ka  ta ', 'k a _ t a'],
    ['ka.ta', 'k a t a'],
    ['.', ''],
    ['', ''],
    ['*(s)ka', 's k a'],
    ['*[t,d]a', '[t,d] a'],
    ['*(k, g)ʷa', '(k,g)ʷ a'],
    ['*[k]ʷa', 'kʷ a'],
    ['*h₂ent-', 'h₂ e n t'],
    ['/ka/', 'k a'],
    ['Øø', 'Ø ø'],
  ])('cuts %s into %s, composed or not, without a warning', (text, expected) => {
    for (const form of ['NFC', 'NFD']) {
      expect(segmentWithWarnings(text.normalize(form))).toEqual({ segments: word(expected), warnings: [] })
    }
  })

  it('keeps a tie bar that starts a word, and names it', () => {
    expect(segmentWithWarnings('\u0361tsa')).toEqual({
      segments: ['\u0361', 't', 's', 'a'],
      warnings: [expect.stringMatching(/tie bar \(U\+0361\)/)],
    })
  })

  it.each(['2060', '200B', '00A0', 'FEFF'])('ignores and reports U+%s', (code) => {
    const hidden = String.fromCodePoint(parseInt(code, 16))
    expect(segmentWithWarnings(`k${hidden}ʰa${hidden}\u0303`)).toEqual({
      segments: ['kʰ', 'ã'],
      warnings: [expect.stringContaining(`U+${code}`)],
    })
  })

  it('reports stray marks and punctuation once each', () => {
    expect(segmentWithWarnings('ːa?a?').warnings).toEqual([
      expect.stringContaining('U+02D0'),
      expect.stringContaining('“?”'),
    ])
  })

  it('gives well-formed words for any text', () => {
    const awkward = fc.constantFrom(...'atkãᵐʰːˈ’\u0361\u0303\u200B\u00A0 \n-+=_#.*()[],/˥⁵5入≠')
    const texts = fc.oneof(fc.string({ unit: awkward, maxLength: 14 }), fc.string({ unit: 'binary' }))
    const property = fc.property(texts, (text) => {
      const { segments } = segmentWithWarnings(text)
      for (const token of segments) {
        expect(token).toMatch(/^\S+$/)
        expect(token).toBe(token.normalize('NFC'))
      }
      expect(segments.filter(isBoundary)).toHaveLength(Math.max(0, morphemes(segments).length - 1))
      expect(segment(text.normalize('NFD'))).toEqual(segment(text.normalize('NFC')))
      expect(readTyped(text)).not.toContain('')
    })
    fc.assert(property, { seed: 1, numRuns: 3000 })
  })

  it('loses no letter of a long run of marks or brackets', () => {
    for (const sign of ['ʰ', '\u0361', 'ᵐ'])
      expect(segment(sign.repeat(20_000)).join('')).toHaveLength(20_000)
    expect(segment('(a'.repeat(20_000))).toHaveLength(20_000)
  })
})

describe('segmented words', () => {
  it.each([
    ['+ p e', ['p e']],
    ['a b + + b a', ['a b', 'b a']],
    ['a _ b ◦ c # d', ['a', 'b', 'c', 'd']],
    ['a - b', ['a - b']],
    ['+', []],
  ])('finds the morphemes of %s', (text, expected) => {
    expect(morphemes(readTyped(text))).toEqual(expected.map(word))
  })

  it('reads the target of a source/target token', () => {
    expect(['í/i', 'h/', 'i', '/', '[t/d]'].map(analysed)).toEqual(['i', '', 'i', '/', '[t/d]'])
  })

  it('spells a word for display', () => {
    expect(spell(word('k í/i + t a _ m a'))).toBe('ki-ta ma')
  })
})

describe('readTyped', () => {
  it('keeps spaced tokens as given', () => {
    expect(readTyped(' ʑ \u0325  i̯a\u0303 - í/i ', true)).toEqual(['ʑ', '\u0325', 'i̯a\u0303', '-', 'í/i'])
    expect(readTyped('kata', true)).toEqual(['kata'])
  })

  it('makes no token of invisible characters', () => {
    expect(readTyped('k\u2060 \u200B a\u00A0t\uFEFFs', true)).toEqual(word('k a ts'))
  })

  it('takes spaces for word breaks in raw text', () => {
    expect(readTyped('a i', false)).toEqual(word('a _ i'))
  })

  it.each([
    ['tsʰ ai ⁵⁵', 'tsʰ ai ⁵⁵'],
    ['*n o k t e', 'n o k t e'],
    ['ma ta', 'm a _ t a'],
    ['a55 i33', 'a 55 _ i 33'],
    ['tsa', 't s a'],
  ])('guesses that %s is %s', (text, expected) => {
    expect(readTyped(text)).toEqual(word(expected))
  })
})
