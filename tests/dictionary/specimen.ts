import {
  type Block,
  bold,
  type Document,
  italic,
  joined,
  type Run,
} from '../../src/main/formats/dictionary/document.ts'
import { markup } from './support.ts'

/** Model-written words, a few in each script. */
export const words = {
  Arabic: 'كِتَاب',
  Hebrew: 'שָׁלוֹם',
  Syriac: 'ܟܬܒܐ',
  Ethiopic: 'መጽሐፍ',
  Devanagari: 'क्षेत्रिय',
  Tibetan: 'བསྒྲུབས་པ',
  Myanmar: 'ကျောင်း',
  Thai: 'น้ำที่ดื่ม',
  Greek: 'θεός ὕδωρ',
  Cyrillic: 'вода́ ѣдъ',
  Chinese: '犬，狗',
  Phonetic: 'ɕy̯ɛ˨˩ ŋ̊ũθaβ ᵐbʷa᷄',
}

const leaf = (name: string) => ({ runs: [name], children: [] })
const number = (entry: number): Run => ({ text: String(entry), link: `entry${entry}` })

export const entry: Block[] = [
  {
    kind: 'entry',
    anchor: 'entry1',
    guideWord: '*ktb',
    runs: ['1. ', bold('*ktb'), { text: '2', style: 'subscript' }, ' ‘write’'],
  },
  ...Object.entries(words).map(([name, word]): Block => ({
    kind: 'detail',
    runs: [italic(name), ` ${word} 12 (3) ‘x’`],
  })),
  {
    kind: 'detail',
    depth: 1,
    runs: ['first ', 'مَ', bold('كْتَب'), 'ة', ', ', 'בית (ה)ספר', ', ', '-ܝܢ', ' 1990: 4'],
  },
]

export const table: Block = {
  kind: 'table',
  anchor: 'table1',
  caption: ['Table 1. Stops'],
  header: [['*p'], [words.Hebrew], ['Sets']],
  rows: [
    [['[p]'], [words.Arabic, ' 3'], [number(1)]],
    [['*b'], [], ['b → p / _#']],
  ],
}

export const tree: Block = {
  kind: 'tree',
  caption: ['Figure 1. The tree'],
  root: {
    runs: [bold('Proto')],
    children: [
      { runs: [bold('Inland')], children: [leaf('North'), leaf(words.Syriac)] },
      { runs: [bold('Coast')], children: [leaf('South'), leaf('Isle')] },
    ],
  },
}

/** A book with every kind of block and many scripts, and `count` plain entries after the first. */
export function specimen(count = 3): Document {
  const numbers = Array.from({ length: count }, (_unused, index) => index + 2)
  const more = numbers.flatMap((each): Block[] => [
    {
      kind: 'entry',
      anchor: `entry${each}`,
      guideWord: `*pāka${each}`,
      runs: [`${each}. `, bold(`*pāka${each}`), ' ‘stone’'],
    },
    {
      kind: 'detail',
      runs: joined(
        Array.from({ length: 1 + (each % 7) }, () => [italic('North'), ` fāʻa${each}`]),
        '; ',
      ),
    },
  ])
  const long: Block = {
    kind: 'table',
    caption: ['Table 2. Many rows'],
    header: [['No.'], ['Form']],
    rows: Array.from({ length: 14 }, (_unused, row) => [[String(row)], ['ka']]),
  }
  return {
    title: 'Ŋa: a specimen',
    authors: 'The "authors"',
    subtitle: 'Every kind of block',
    isBook: true,
    sections: [
      { title: 'Introduction', blocks: [{ kind: 'text', runs: [markup] }, tree] },
      { title: 'Sounds', blocks: [table, long, { kind: 'index', runs: ['A line of a list.'] }] },
      {
        title: 'Entries',
        columns: 2,
        blocks: [
          { kind: 'subheading', text: '*k' },
          ...entry,
          { kind: 'detail', runs: [`https://example.org/a_long/address/${'that'.repeat(20)}`] },
          { kind: 'subheading', text: '*p' },
          ...more,
        ],
      },
      {
        title: 'Index',
        columns: 3,
        blocks: [
          { kind: 'subheading', text: 'North' },
          { kind: 'index', runs: [words.Arabic, '\u2002', number(1), ', ', number(2)] },
          ...numbers.map((each): Block => ({ kind: 'index', runs: [`fāʻa${each}\u2002`, number(each)] })),
        ],
      },
    ],
  }
}
