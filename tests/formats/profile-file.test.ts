import { describe, expect, it } from 'vitest'
import { compileProfile } from '../../src/core/profiles/profile.ts'
import { readProfileFile } from '../../src/main/formats/profile-file.ts'
import { fileWith, tsv } from './support.ts'

describe('an orthography profile', () => {
  it('gives its rules in order, and the first of a repeated grapheme', () => {
    const { rules, warnings } = readProfileFile(
      fileWith(tsv('Count|Grapheme|IPA', '1|ch|t ʃ', '2|"|NULL', '3|#|+', '4|ch|k', '5|a|')),
    )
    expect(rules.map(({ grapheme, output }) => `${grapheme} > ${output}`)).toEqual([
      'ch > t ʃ',
      '" > NULL',
      '# > +',
      'a > a',
    ])
    expect(warnings).toEqual([expect.stringMatching(/row 5: “ch” has a rule already/)])
  })

  it('ties a rule to its context, which may be a class or an edge', () => {
    const rows = ['|c||k|', '|c|[ie]|tʃ|', 'V|s|V|z|', '#|r||rː|', '|n|(|ŋ|', '|a||a|V', '|i||i|V']
    const { rules, warnings } = readProfileFile(fileWith(tsv('Left|Grapheme|Right|IPA|Class', ...rows)))
    const words = ['caci', 'sasis', 'rar', 'nan(i)'].map((word) =>
      compileProfile(rules)(word).segments.join(' '),
    )
    expect([words, warnings]).toEqual([['k a tʃ i', 's a z i s', 'rː a r', 'n a ŋ i'], []])
  })

  it('may be a bare list of graphemes', () => {
    expect(readProfileFile(fileWith('Grapheme\nch\n,\n')).rules.map((rule) => rule.output)).toEqual([
      'ch',
      ',',
    ])
  })

  it('is refused without a Grapheme column or with an empty grapheme', () => {
    expect(() => readProfileFile(fileWith(tsv('Letter|IPA', 'a|a')))).toThrow(/no column named Grapheme/)
    expect(() => readProfileFile(fileWith(tsv('Grapheme|IPA', '|a')))).toThrow(/row 2: the grapheme is empty/)
  })
})
