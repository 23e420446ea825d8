import { describe, expect, test } from 'vitest'
import { citationsIn, keyFinder } from '../../src/core/bibliography/citations.ts'
import { readBibtex } from '../../src/main/formats/bibtex/read.ts'
import { Citations } from '../../src/main/formats/cldf/bibliography.ts'
import { excerptOf } from '../../src/main/formats/dictionary/build.ts'
import { omissionsOf } from '../../src/main/formats/dictionary/order.ts'
import type { Block, Paragraph, Run } from '../../src/main/formats/dictionary/document.ts'
import { keysCited, referencesTo } from '../../src/main/formats/dictionary/references.ts'
import { dictionary, family, linesIn, linesOf } from '../dictionary/support.ts'

const read = (text: string) => readBibtex({ name: 'refs.bib', text })
/** With underscores around italics. */
const spelt = (block: Block) =>
  (block as Paragraph).runs
    .map((run) => (typeof run === 'string' ? run : run.style ? `_${run.text}_` : run.text))
    .join('')
const source = (text: string): Run => ({ text, isSource: true })

function printed(bibtex: string, ...runs: Run[]) {
  const [block, { entries }] = [{ kind: 'text' as const, runs }, read(bibtex)]
  const { list, cite } = referencesTo(keysCited([block], entries), entries, true)
  return [cite(block), ...list].map(spelt)
}

describe('a stored source', () => {
  const keyOf = keyFinder([{ key: 'Meier:2005' }])

  test.each([
    ['Field2001: 12', 'Field2001|12'],
    ['Key[12-14];Other', 'Key|12-14', 'Other|'],
    ['Lee (1999: 3); Tape 3', 'Lee 1999|3', 'Tape 3|'],
    ['Lee 1999, p. 12; 14', 'Lee 1999|12; 14'],
    ['Lee 1999 s.v. ka', 'Lee 1999|s.v. ka'],
    ['Meier:2005; Meier:2005: 7', 'Meier:2005|', 'Meier:2005|7'],
    ['https://example.org:80/a', 'https://example.org:80/a|'],
  ])('%s has its works and pages', (text, ...expected) => {
    expect(citationsIn(text, keyOf).map(({ work, pages }) => `${work}|${pages}`)).toEqual(expected)
  })

  test('is linked in CLDF however its pages were typed, and comes back as it was', () => {
    const [citations, typed] = [new Citations([{ key: 'field2001', entry: '' }]), 'Field 2001: 12; Tape 3']
    expect(citations.linksIn(typed)).toBe('field2001[12]')
    expect(citations.sourceFrom('field2001[12]', citations.wordingOf(typed))).toBe(typed)
  })
})

test.each([
  [
    String.raw`@book{k, author={K{\"a}ser, Lothar and Mar\'{\i}a {\v S}imon}, year=1990, title={Bones \& {DNA}}, series={Memoirs}, volume=141, edition=2, address={Berlin}, publisher={Reimer}}`,
    'Käser & Šimon 1990',
    'Käser, Lothar & María Šimon. 1990. _Bones & DNA_ (Memoirs 141). 2nd edn. Berlin: Reimer.',
  ],
  [
    String.raw`@string{ol = "Oceanic Linguistics"} @article{k, author="Ludwig van Beek and others", date={2003-06}, title={Whence \emph{mata}?}, journaltitle=ol, volume=42, number=1, pages={1-110}, doi={10.1/a\_b}}`,
    'van Beek et al. 2003',
    'van Beek, Ludwig et al. 2003. Whence _mata_? _Oceanic Linguistics_ 42(1). 1–110. https://doi.org/10.1/a_b',
  ],
  [
    '@incollection{k, author={Lee, K.}, title={Vowels}, pages={3--9}, crossref={all}}\n@book{all, editor={Ross, M. and Pawley, A.}, title={Studies}, year={1984}, publisher=PL}',
    'Lee 1984',
    'Lee, K. 1984. Vowels. In M. Ross & A. Pawley (eds.), _Studies_, 3–9. PL.',
  ],
  [
    '@phdthesis{k, author={Oda, Sachiko}, year={1977}, title={Syntax}, school={University of Hawaiʻi}}',
    'Oda 1977',
    'Oda, Sachiko. 1977. _Syntax_. Doctoral dissertation, University of Hawaiʻi.',
  ],
  [
    '@unpublished{k, author={{Language Board}}, title={Words for $5}}',
    'Language Board n.d.',
    'Language Board. n.d. Words for $5. Unpublished manuscript.',
  ],
  ['@book{k, editor={Ross, M.}, title={Atlas}, year={2001}}', 'Ross 2001', 'Ross, M. (ed.). 2001. _Atlas_.'],
])('%s is cited and listed', (bibtex, ...expected) => {
  expect(printed(bibtex, source('k'))).toEqual(expected)
})

test('the list has exactly the works that are cited, with letters only where those are alike', () => {
  const bibtex = ['one', 'two', 'three']
    .map((key, at) => `@misc{${key}, author={A, X. and B, Y. and C, Z.}, year=2003, title={Part ${at + 1}}}`)
    .join('\n')
  expect(printed(bibtex, source('three[12-14];Tape 3'), ', see @two[5] (so @two) and @nobody.')).toEqual([
    'A et al. 2003b: 12–14, Tape 3, see A et al. (2003a: 5) (so A et al. 2003a) and @nobody.',
    'A, X., Y. B & Z. C. 2003a. Part 2.',
    'A, X., Y. B & Z. C. 2003b. Part 3.',
  ])
  expect(printed(bibtex, source('three'))[0]).toBe('A et al. 2003')
})

test('a book lists what it prints, and nothing that only a set left out cites', () => {
  const bibtex = ['Field2001', 'old', 'intro', 'unused'].map(
    (key) => `@misc{${key}, author={Field, A.}, year=2001, title={${key}}}`,
  )
  const dataset = { ...family(), bibliography: read(bibtex.join('\n')).entries }
  const [, , rejected] = dataset.sets[0].members
  dataset.forms[rejected.form].source = 'unused'
  dataset.sets[0].extra = { Source: 'old[9]' }
  dataset.sets[0].commentary = 'Against @old[3].'
  const { book, document } = dictionary({ introduction: 'After @intro and @lost1999.' }, dataset)
  expect(omissionsOf(book)).toEqual([
    'Printed as typed, because the bibliography has no such key: @lost1999.',
  ])
  expect(linesOf(document, 'References')).toEqual([
    'Field, A. 2001a. Field2001.',
    'Field, A. 2001b. intro.',
    'Field, A. 2001c. old.',
  ])
  const lines = [
    'Against Field (2001c: 3).',
    'Cognacy after Field 2001c: 9',
    'Sources: Tape 3 (North ŋ̊ũ); Field 2001a: 12 (South)',
  ]
  expect(linesOf(document, 'Reconstructions')).toEqual(expect.arrayContaining(lines))
  expect(linesIn(excerptOf(book, 'set:1')!.blocks)).toEqual(expect.arrayContaining(lines))
})

test('a bad entry costs only itself', () => {
  const { entries, skipped } = read(
    [
      '\uFEFF@book{a, title={One}} % ask me@example.org',
      '@book{b, title={Two, year={1}}',
      '@book{title={Three}}',
      '@book{a, title={Four}}',
      '% @book{gone, title={Five}}',
      '@book{c, title={Six}}, year={2}}',
      '@BOOK(d, title="Seven")',
    ].join('\r\n'),
  )
  expect(entries.map(({ key }) => key)).toEqual(['a', 'd'])
  expect(skipped.map((line) => /\d+/.exec(line)![0])).toEqual(['2', '3', '4', '6'])
  expect(() => read('https://example.org/refs.bib')).toThrow(/refs.bib has no BibTeX entry/)
})
