import { parse } from 'csv-parse/sync'
import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { compileProfile, draftProfile } from '../../src/core/profiles/profile.ts'
import { segment } from '../../src/core/phonology/segments.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'

const rules = 'a>a|c>k|ch>tʃ|c>s|h>NULL|x>k s|^r>rː|r>ɾ|e>e|e$>|^hache$>a tʃ e|ã>a ŋ|->+'
const convert = compileProfile(
  rules.split('|').map((rule) => ({ grapheme: rule.split('>')[0]!, output: rule.split('>')[1]! })),
)

describe('compileProfile', () => {
  it.each([
    ['chaca', 'tʃ a k a'],
    ['haxa', 'a k s a'],
    ['rere', 'rː e ɾ'],
    ['hache', 'a tʃ e'],
    ['re ra', 'rː _ rː a'],
    ['ca\u0303', 'k a ŋ'],
    ['-ca--c\u200Bha-', 'k a + tʃ a'],
  ])('reads %s as %s', (text, expected) => {
    expect(convert(text)).toEqual({ segments: expected.split(' '), unknown: [] })
  })

  it('leaves an affricate or a long vowel whole where no rule concerns it', () => {
    const segmentsBy = (grapheme: string, output: string) =>
      compileProfile([{ grapheme, output }])('not͡ʃʰeːng').segments
    expect(segmentsBy('ng', 'ŋ')).toEqual(['n', 'o', 't͡ʃʰ', 'eː', 'ŋ'])
    expect(segmentsBy('ː', 'NULL')).toEqual(['n', 'o', 't͡ʃʰ', 'e', 'n', 'g'])
  })

  it.each([
    ['Ngatʰaː-ka', 'ŋ a tʰ aː + k a'],
    ['angʷa', 'a ŋʷ a'],
    ['*Nga', 'N g a'],
    ['ng<um>a·ʦ(i)₁', 'ŋ aː ts i'],
    ['ngaᵐba', 'ŋ a ᵐb a'],
  ])('segments what has no rule in %s as usual', (text, expected) => {
    expect(compileProfile([{ grapheme: 'ng', output: 'ŋ' }])(text).segments.join(' ')).toBe(expected)
  })

  it('leaves a sign to its own rule', () => {
    const profile = compileProfile([{ grapheme: '7', output: 'ħ' }])
    expect(profile('7a?', { digits: 'sound', questionMark: 'glottal' }).segments).toEqual(['ħ', 'a', 'ʔ'])
  })

  it('keeps and lists unknown graphemes', () => {
    expect(convert('q̃a𐌰q̃$')).toEqual({ segments: ['q̃', 'a', '𐌰', 'q̃', '$'], unknown: ['q̃', '𐌰', '$'] })
  })

  it('survives an empty grapheme and an empty text', () => {
    const empty = compileProfile([{ grapheme: '', output: 'x' }])
    expect(empty('a').segments).toEqual(['a'])
    expect(empty('').segments).toEqual([])
  })
})

describe('draftProfile', () => {
  it('lists graphemes by frequency', () => {
    expect(draftProfile(['*kʰa-a', 'kʰa'])).toEqual([
      { grapheme: 'a', output: 'a', count: 3 },
      { grapheme: 'kʰ', output: 'kʰ', count: 2 },
      { grapheme: '*', output: 'NULL', count: 1 },
      { grapheme: '-', output: '+', count: 1 },
    ])
  })

  it('covers its texts and reads them as the IPA rules do', () => {
    const texts = ['*(s)ka-', 't͡ɕʰy̯ɛn˨˩˦', 'ka.ᵐba ta\u0303', '*[t,d]a']
    expect(texts.map(compileProfile(draftProfile(texts)))).toEqual(
      texts.map((text) => ({ segments: segment(text), unknown: [] })),
    )
  })
})

describe.skipIf(!hasSharedData)('the Tukanoan profile of Chacon (2014)', () => {
  const read = (path: string, delimiter: string) =>
    parse<Record<string, string>>(readFileSync(sharedData(`formats/${path}`)), {
      columns: true,
      relaxColumnCount: true,
      delimiter,
    })

  it('gives the published segments of every form', () => {
    const profile = read('orthography/chacontukanoan-orthography.tsv', '\t')
    const tukanoan = compileProfile(profile.map((row) => ({ grapheme: row.Grapheme!, output: row.IPA! })))
    const forms = read('cldf/chacontukanoan/forms.csv', ',')
    expect(forms).toHaveLength(1542)
    expect(forms.map((row) => tukanoan(row.Form!).segments.join(' '))).toEqual(
      forms.map((row) => row.Segments),
    )
  })
})
