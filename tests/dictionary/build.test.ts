import { describe, expect, test } from 'vitest'
import { defaultBookSettings, type EntryStatus } from '../../src/core/book/settings.ts'
import { Alphabet } from '../../src/main/formats/dictionary/alphabet.ts'
import { bookOf } from '../../src/main/formats/dictionary/book.ts'
import { excerptOf } from '../../src/main/formats/dictionary/build.ts'
import { type Document, tidied } from '../../src/main/formats/dictionary/document.ts'
import { spelling, withCognatePart } from '../../src/main/formats/dictionary/forms.ts'
import { dictionary, everything, family, linesIn, linesOf, markup } from './support.ts'

const { fields, sections } = defaultBookSettings

describe('entries', () => {
  test('give headword, gloss, reflexes, rivals, notes and sources', () => {
    expect(linesOf(dictionary(everything).document, 'Reconstructions')).toEqual([
      '1. *ɛl ‘moon’ [unreviewed proposal by Model 1]',
      'North el; South il',
      '2. *kʰwen I ‘arm’',
      'North hyːn',
      '3. *kʰwen II ‘犬’',
      'North hyːn',
      '4. *(s)al ‘sun’ [draft]',
      'North al',
      '5. *ʃui ‘water’',
      'South a-ʃwi ‘river’',
      'Doubtful: North ŋ̊ũ [exception: taboo]',
      'Loan: North ɕy̯ɛ˨˩',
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
    expect(linesOf(document, 'Cognate sets')).toEqual(['1. ‘ash’', 'North hur; South fur', 'Rejected: *pur'])
  })

  test('are listed by gloss where there is no proto-language', () => {
    const { document, entries } = dictionary({ include: ['bare', 'isolated'] }, { ...family(), target: null })
    expect(entries.map(({ gloss }) => gloss)).toEqual(['arm', 'ash', 'moon', 'sun', 'water', '犬'])
    expect(linesOf(document, 'Cognate sets')[1]).toBe('Proto *kʰwen; North hyːn')
  })

  test('leave a language’s usual source to the key, unless there is no key', () => {
    const dataset = family()
    for (const form of dataset.forms) form.source = form.text === 'al' ? 'Tape 3' : 'Field2001'
    const sources = (document: Document) =>
      linesOf(document, 'Reconstructions').filter((line) => line.startsWith('Source'))
    const { document } = dictionary({}, dataset)
    expect(linesOf(document, 'Key')).toContain('North|8|Field2001')
    expect(sources(document)).toEqual(['Source: Tape 3 (North)'])
    expect(sources(dictionary({ sections: { ...sections, key: false } }, dataset).document)).toHaveLength(4)
  })

  test('leave to the key a frequent source that only adds works to the usual one', () => {
    const dataset = family()
    for (const [at, form] of dataset.forms.filter(({ language }) => language === 1).entries())
      form.source = ['Lee1999', 'Lee1999;Lee2001', 'Lee1999', 'Lee1999;Lee2001', 'Lee1999', 'Tape 3'][at % 6]
    const { document } = dictionary({}, dataset)
    expect(linesOf(document, 'Key')).toContain('North|8|Lee1999, Lee2001')
    expect(linesOf(document, 'Reconstructions').join()).not.toContain('Lee')
    expect(linesOf(document, 'Sets with no protoform')).toContain('Source: Tape 3 (North)')
  })

  test('have only the fields that are chosen', () => {
    const dataset = family()
    dataset.sets[0]!.commentary = 'The vowel is unsure.\n\nSo is the tone.'
    const water = (chosen: Partial<typeof fields>) =>
      linesIn(
        excerptOf(
          dictionary({ include: ['accepted'], fields: { ...fields, ...chosen } }, dataset).book,
          'set:1',
        )!.blocks,
      )
    expect(water({}).slice(-3, -1)).toEqual(['The vowel is unsure.', 'So is the tone.'])
    expect(
      water({
        glosses: false,
        loans: false,
        doubtful: false,
        commentary: false,
        sources: false,
        setIds: true,
      }),
    ).toEqual(['*ʃui ‘water’ (set 1)', 'South a-ʃwi'])
  })

  test('need two languages, of which a loan is none', () => {
    const dataset = family()
    const codes = () =>
      bookOf({ dataset, name: 'Toy', settings: defaultBookSettings }).entries.map(({ set }) => set.code)
    expect(codes()).toEqual(['1', '7', '5', '6'])
    dataset.forms.find(({ text }) => text === 'ŋ̊ũ')!.loan = true
    expect(codes()).toEqual(['7', '5', '6'])
  })
})

test('the indexes lead to every entry, and mark a proposal', () => {
  const { document } = dictionary(everything)
  expect(linesOf(document, 'Index of glosses')).toEqual([
    ...[
      'arm *kʰwen I (2)',
      'ash (6)',
      'moon *ɛl [unreviewed] (1)',
      'river cf. *ʃui (5)',
      'star (7)',
      'sun *(s)al (4)',
    ],
    ...['water *ʃui (5)', '犬 *kʰwen II (3)'],
  ])
  expect(linesOf(document, 'Index of reflexes')).toEqual([
    ...['North', 'al 4', 'ɕy̯ɛ˨˩ 5', 'el 1', 'hur 6', 'hyːn 2, 3', 'ŋ̊ũ 5', 'tar 7'],
    ...['South', 'a-ʃwi 5', 'fur 6', 'il 1', 'tar 7'],
  ])
})

test('the index of glosses has the senses of reflexes after those of entries, and no description', () => {
  const dataset = family()
  dataset.sets[1]!.gloss = 'river, and lake'
  dataset.forms.find(({ text }) => text === 'al')!.gloss = 'heat of the day, noon'
  const index = linesOf(dictionary({}, dataset).document, 'Index of glosses')
  expect(index).toEqual(expect.arrayContaining(['river *kʰwen II (2), cf. *ʃui (4)', 'lake *kʰwen II (2)']))
  expect(index.join()).not.toMatch(/heat|noon/)
})

test('working notes are not printed unless they are asked for', () => {
  expect(JSON.stringify(dictionary().document)).not.toMatch(/sung|input/)
})

test('the title, authors, introduction and sections are the linguist’s', () => {
  expect(dictionary().document).toMatchObject({
    title: 'Proto: a comparative dictionary',
    authors: undefined,
  })
  const { document } = dictionary({
    ...{ title: 'Toy roots', authors: 'The compilers', introduction: 'First.\n\nSecond.' },
    sections: { ...sections, inventories: false, reflexIndex: false },
  })
  expect(document).toMatchObject({
    title: 'Toy roots',
    authors: 'The compilers',
    subtitle: 'Proto, from 7 cognate sets in 2 languages',
  })
  expect(document.sections.map(({ title }) => title)).toEqual([
    'Introduction',
    'Key',
    'Reconstructions',
    'Sets with no protoform',
    'Index of glosses',
  ])
  expect(linesOf(document, 'Introduction')).toEqual(['First.', 'Second.'])
})

test.each([
  ['', '*-ab ˈaːc ɡa gu na ŋa pa¹ pa² pa¹k sz ʃa t͡sa tu ʔa'],
  ['', "*hu *ka *ʰkala *kʼe *ki *zu *'ama *ʼanu *ʔe *ʻena"],
  ["' a=ā e n ng g t T", '*ʻe *ʔn *āa *ae *na *n-ga *nt *Nga *nge *ga *te *Ta *ba *za'],
])('the alphabet “%s” gives %s', (alphabet, order) => {
  expect(new Alphabet(alphabet).sorted(order.split(' ').toReversed(), String).join(' ')).toBe(order)
})

test('a form is filed under its first letter', () => {
  const initials = (typed: string) =>
    ['*ʰkala', '*ʻena', '*(ng)a', '*~ᵐba'].map((form) => new Alphabet(typed).initialOf(form))
  expect(initials('')).toEqual(['k', 'ʔ', 'n', 'b'])
  expect(initials("ʰk k ' n ng ᵐb")).toEqual(['ʰk', "'", 'ng', 'ᵐb'])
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
