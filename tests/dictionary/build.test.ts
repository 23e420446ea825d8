import { describe, expect, test } from 'vitest'
import { defaultBookSettings } from '../../src/core/book/settings.ts'
import { sortedByForm } from '../../src/main/formats/dictionary/alphabet.ts'
import { buildDictionary } from '../../src/main/formats/dictionary/build.ts'
import { tidied } from '../../src/main/formats/dictionary/document.ts'
import { spelling, withCognatePart } from '../../src/main/formats/dictionary/forms.ts'
import type { EntryStatus } from '../../src/shared/export/dictionary.ts'
import { dictionary, everything, family, linesOf, markup } from './support.ts'

describe('entries', () => {
  test('give headword, gloss, reflexes, rivals, notes and sources', () => {
    expect(linesOf(dictionary(everything).document, 'Reconstructions')).toEqual([
      '1. *ɛl ‘moon’ [unreviewed proposal by Model 1] (set 5)',
      'North el; South il',
      '2. *kʰwen1 ‘arm’ (set 3)',
      'North hyːn',
      '3. *kʰwen2 ‘犬’ (set 2)',
      'North hyːn',
      '4. *(s)al ‘sun’ [draft] (set 4)',
      'North al',
      '5. *ʃui ‘water’ (set 1)',
      'North ɕy̯ɛ˨˩ [loan], ?ŋ̊ũ [exception: taboo]; South a-ʃwi ‘river’',
      'Also reconstructed as *sui [draft]',
      `Note: ${markup}`,
      'On North ɕy̯ɛ˨˩: also sung',
      'Sources: Tape 3 (North ŋ̊ũ); Field2001: 12 (South)',
    ])
  })

  test.each<[EntryStatus, string[]]>([
    ['accepted', ['3 *kʰwen', '2 *kʰwen', '1 *ʃui']],
    ['draft', ['4 *(s)al', '1 *sui']],
    ['rejected', ['7 null']],
    ['deferred', ['6 null']],
    ['proposed', ['5 *ɛl']],
    ['bare', ['7 null', '5 null']],
  ])('follow the choice of %s alone', (status, expected) => {
    const { entries } = dictionary({ include: [status] })
    expect(entries.map(({ set, headword }) => `${set.code} ${headword}`)).toEqual(expected)
  })

  test('name a rejected protoform as rejected', () => {
    const { document } = dictionary({ include: ['rejected'] })
    expect(linesOf(document, 'Cognate sets')).toEqual([
      '1. ‘ash’ (set 7)',
      'North hur; South fur',
      'Rejected: *pur',
    ])
  })

  test('are listed by gloss where there is no proto-language', () => {
    const { document, entries } = dictionary({ include: ['bare', 'isolated'] }, { ...family(), target: null })
    expect(entries.map(({ gloss }) => gloss)).toEqual(['arm', 'ash', 'moon', 'sun', 'water', '犬'])
    expect(linesOf(document, 'Cognate sets')[1]).toBe('Proto *kʰwen; North hyːn')
  })

  test('leave a source that all forms share to the key', () => {
    const dataset = family()
    for (const form of dataset.forms) form.source = 'Field2001'
    const { document } = dictionary({}, dataset)
    expect(linesOf(document, 'Key')[0]).toContain('All forms are from Field2001.')
    expect(linesOf(document, 'Reconstructions').join()).not.toContain('Field2001')
  })
})

test('the indexes lead to every entry, and mark a proposal', () => {
  const { document } = dictionary(everything)
  expect(linesOf(document, 'Index of glosses')).toEqual([
    ...['‘arm’ *kʰwen1 2', '‘ash’ 6', '‘moon’ *ɛl [unreviewed] 1', '‘river’ *ʃui 5'],
    ...['‘star’ 7', '‘sun’ *(s)al 4', '‘water’ *ʃui 5', '‘犬’ *kʰwen2 3'],
  ])
  expect(linesOf(document, 'Index of reflexes')).toEqual([
    ...['North', 'al 4', 'ɕy̯ɛ˨˩ 5', 'el 1', 'hur 6', 'hyːn 2, 3', 'ŋ̊ũ 5', 'tar 7'],
    ...['South', 'a-ʃwi 5', 'fur 6', 'il 1', 'tar 7'],
  ])
})

test('extra sections and lines take their places', () => {
  const section = (title: string) => ({ title, blocks: [{ kind: 'text' as const, runs: ['text'] }] })
  const { document } = buildDictionary(family(), {
    name: 'Toy',
    settings: { ...defaultBookSettings, ...everything, leastWitnesses: 1 },
    front: [section('Sound laws')],
    back: [section('Residue')],
    extraLines: ({ set }) => [[`Derivation of ${set.code}`]],
  })
  expect(document.sections.map(({ title }) => title)).toEqual([
    ...['Key', 'Sound laws', 'Reconstructions', 'Sets with no protoform', 'Residue'],
    ...['Index of glosses', 'Index of reflexes'],
  ])
  expect(linesOf(document, 'Reconstructions')[2]).toBe('Derivation of 5')
})

test('tone, stress, length and boundaries only settle ties in the order', () => {
  const order = ['*-ab', 'ˈaːc', 'ɡa', 'gu', 'na', 'ŋa', 'pa¹', 'pa²', 'pa¹k', 'sz', 'ʃa', 't͡sa', 'tu', 'ʔa']
  expect(sortedByForm(order.toReversed(), String)).toEqual(order)
})

test.each([
  ['a-ka', 'a + k a', 'a-[ka]'],
  ['a³¹tshu⁵⁵', 'a ³¹ + tsʰ u ⁵⁵', 'a³¹[tshu⁵⁵]'],
  ['aka', 'a + k a', 'a[ka]'],
  ['tanga', 't a + ŋ a', 'ta[nga]'],
  ['acha', 'a + tʃ a', 'acha ([tʃa])'],
])('the second morpheme of %s is marked', (text, segments, expected) => {
  const runs = tidied(withCognatePart(text, segments.split(' '), { morpheme: 1 }))
  expect(runs.map((run) => (run.style ? `[${run.text}]` : run.text)).join('')).toBe(expected)
})

test('a form typed as segments is closed up, and a phrase is not', () => {
  expect(spelling({ text: 'a + tʃ a', segments: ['a', '+', 'tʃ', 'a'] })).toBe('a-tʃa')
  expect(spelling({ text: 'a e', segments: ['a', '_', 'e'] })).toBe('a e')
})
