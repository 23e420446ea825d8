// What all the writers decide alike.
import type { PaperSize } from '../../../core/book/settings.ts'
import { type Block, type Branch, type Paragraph, type Run, type Section, tidied } from './document.ts'

/** In millimetres. */
export const papers: Record<PaperSize, { width: number; height: number }> = {
  A4: { width: 210, height: 297 },
  Letter: { width: 215.9, height: 279.4 },
}
/** In millimetres. `head` and `foot` are from the edge of the paper to the running head and the page number. */
export const margins = { top: 25, bottom: 24, side: 22, head: 14, foot: 13, gutter: 6 }

const longestGuideWord = 30

export function plain(runs: readonly Run[]): string {
  return tidied(runs)
    .map(({ text }) => text)
    .join('')
}

/** A title in the pieces that a line should not end within: up to its first colon, and the rest. */
export const titleLines = (title: string): string[] => title.split(/(?<=^[^:]+:) (?=\S)/)

/** Whether it is looked up in, as the entries and the indexes are, and not read through. */
export function isList({ columns = 1, blocks }: Section): boolean {
  return columns > 1 || blocks.some((block) => block.kind === 'entry' && block.guideWord !== undefined)
}

/** A list has its pages to itself. Other sections follow on. */
export function startsPage(sections: readonly Section[], index: number): boolean {
  return index > 0 && sections.slice(index - 1, index + 1).some(isList)
}

/** For each block, what a running head calls it. A line of an index goes by its subheading, or else by its first word. */
export function guideWordsOf({ columns = 1, blocks }: Section): (string | undefined)[] {
  let subheading: string | undefined
  return blocks.map((block) => {
    if (block.kind === 'subheading') subheading = block.text
    if (block.kind === 'entry') return block.guideWord && shortened(block.guideWord)
    if (block.kind !== 'index' || columns === 1) return undefined
    return shortened(
      block.guideWord ?? subheading ?? /[\p{L}\p{N}][^\s,;()’]*/u.exec(plain(block.runs))?.[0] ?? '',
    )
  })
}

/** Lines that have the whole width of the page, as references do, are set larger than those of an index. */
export function styleOf({ kind }: Paragraph, columns: number): Paragraph['kind'] | 'list' {
  return kind === 'index' && columns === 1 ? 'list' : kind
}

const graphemes = new Intl.Segmenter('en')

function shortened(text: string): string {
  if (text.length <= longestGuideWord) return text
  const cut = [...graphemes.segment(text)][longestGuideWord]?.index
  return cut === undefined ? text : `${text.slice(0, cut).trimEnd()}…`
}

/** Whether a block is short enough to be kept on one page. */
export function isShort(block: Block): boolean {
  return block.kind === 'table'
    ? block.rows.length <= 12
    : block.kind === 'tree' && treeRows(block.root).length <= 30
}

/** What stands in one step of a row's indent: a line that passes, nothing, or the branch to a name with or without later sisters. */
export type Rail = 'pass' | 'none' | 'fork' | 'last'

export const railDrawings: Record<Rail, string> = { pass: '│  ', none: '   ', fork: '├─ ', last: '└─ ' }

/** A tree with a row to each name, so that it can run over pages and no name meets another. */
export function treeRows({ runs, children }: Branch, rails: Rail[] = []): { rails: Rail[]; runs: Run[] }[] {
  const above = rails.map((rail) => (rail === 'fork' || rail === 'pass' ? 'pass' : 'none'))
  return [
    { rails, runs },
    ...children.flatMap((child, index) =>
      treeRows(child, [...above, index < children.length - 1 ? 'fork' : 'last']),
    ),
  ]
}
