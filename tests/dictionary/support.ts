import { type BookSettings, defaultBookSettings, usualStatuses } from '../../src/core/book/settings.ts'
import type { Dataset, DatasetForm, DatasetMember, DatasetSet } from '../../src/core/lexicon/dataset.ts'
import { segment } from '../../src/core/phonology/segments.ts'
import { bookOf } from '../../src/main/formats/dictionary/book.ts'
import { documentOf } from '../../src/main/formats/dictionary/build.ts'
import { type Block, type Document, type Run } from '../../src/main/formats/dictionary/document.ts'
import { plain, treeRows } from '../../src/main/formats/dictionary/layout.ts'

export const markup = String.raw`<b>&amp;</b> \input{x} $5 #1 50% a_b ^^41 ~ -- "q"`

type Member = [language: number, text: string, form?: Partial<DatasetForm>, member?: Partial<DatasetMember>]

/** Model-written data with one set of every kind. */
export function family(): Dataset {
  const languages = ['Proto', 'North', 'South'].map((name) => ({ name }))
  const dataset: Dataset = { languages, target: 0, forms: [], sets: [] }
  const add = (set: Omit<DatasetSet, 'members'>, ...members: Member[]) =>
    dataset.sets.push({
      ...set,
      members: members.map(([language, text, form, member]) => ({
        form: dataset.forms.push({ language, text, segments: segment(text), ...form }) - 1,
        ...member,
      })),
    })
  add(
    { code: '1', gloss: 'water', note: markup },
    [0, '**ʃui'],
    [0, 'sui', {}, { status: 'draft' }],
    [0, 'xui', {}, { status: 'rejected' }],
    [2, 'a-ʃwi', { gloss: 'river', source: 'Field2001[12]' }, { morpheme: 1 }],
    [1, 'ɕy̯ɛ˨˩', { loan: true, note: 'also\u0000 sung' }],
    [1, 'ŋ̊ũ', { source: 'Tape 3' }, { doubtful: true, exception: 'taboo' }],
  )
  add({ code: '2', gloss: '犬' }, [0, 'kʰwen'], [1, 'hyːn'])
  add({ code: '3', gloss: 'arm' }, [0, '*kʰwen'], [1, 'hyːn'])
  add({ code: '4', gloss: 'sun' }, [0, '(s)al', {}, { status: 'draft' }], [1, 'al'])
  add(
    { code: '5', gloss: 'moon', proposal: { segments: ['ɛ', 'l'], model: 'Model 1' } },
    [1, 'el'],
    [2, 'il'],
  )
  add({ code: '6', gloss: 'star', deferred: true }, [1, 'tar'], [2, 'tar'])
  add({ code: '7', gloss: 'ash' }, [0, 'pur', {}, { status: 'rejected' }], [1, 'hur'], [2, 'fur'])
  return dataset
}

/** The usual entries, with the proposals and the notes. */
export const everything = { include: [...usualStatuses, 'proposed'], notes: true } as const

export function dictionary(chosen: Partial<BookSettings> = {}, dataset = family()) {
  const settings = { ...defaultBookSettings, leastWitnesses: 1, ...chosen }
  const book = bookOf({ dataset, name: 'Toy', settings })
  return { book, entries: book.entries, document: documentOf(book) }
}

/** Blocks as lines with plain spaces: a table's cells between bars, and a point for each step of nesting. */
export function linesIn(blocks: readonly Block[]): string[] {
  const line = (runs: Run[], depth = 0) => '·'.repeat(depth) + plain(runs).replace(/\s/g, ' ')
  return blocks.flatMap((block) => {
    if (block.kind === 'subheading') return block.text
    if (block.kind !== 'table' && block.kind !== 'tree') return line(block.runs, block.depth)
    const rows =
      block.kind === 'table'
        ? [block.header, ...block.rows].map((cells) => cells.map((cell) => line(cell)).join('|'))
        : treeRows(block.root).map(({ runs, rails }) => line(runs, rails.length))
    return block.caption ? [line(block.caption), ...rows] : rows
  })
}

export function linesOf({ sections }: Document, title: string): string[] {
  return linesIn(sections.find((section) => section.title === title)?.blocks ?? [])
}
