import type { BookSection } from '../../../core/book/settings.ts'
import { type Block, bold, type Branch, type Run, type Section } from './document.ts'

/** An entry, a table or another piece of the book that makes sense alone. Nothing is written until it is asked for. */
export interface Part {
  /** The same in every edition, such as `set:12`, `tree` or `correspondence:p`. */
  id: string
  title: string
  /** The subheading that it stands under, with its neighbours that have the same. */
  heading?: string
  blocks(): Block[]
}

/** A section of the book before it is written. */
export interface Chapter {
  section: BookSection | 'introduction'
  title: string
  columns?: number
  /** How to read its parts. */
  preface?: string
  parts: Part[]
}

/** The id of the entry of the `nth` set, from 1, that has this code. */
export const setPartId = (code: string, nth: number): string => `set:${code}${nth > 1 ? `#${nth}` : ''}`

/** The chapters written out, with their tables and figures numbered on from those among the `earlier` blocks. */
export function sectionsOf(chapters: readonly Chapter[], earlier: readonly Block[] = []): Section[] {
  const counts = { Table: 0, Figure: 0 }
  const numbered = (block: Block): Block => {
    if ((block.kind !== 'table' && block.kind !== 'tree') || !block.caption) return block
    const series = block.kind === 'table' ? 'Table' : 'Figure'
    const number = ++counts[series]
    return {
      ...block,
      caption: [bold(`${series}\u00A0${number}.`), ' ', ...block.caption],
    }
  }
  earlier.forEach(numbered)
  return chapters.map(({ title, columns, preface, parts }) => ({
    title,
    columns,
    blocks: [
      ...(preface ? [{ kind: 'text' as const, runs: [preface] }] : []),
      ...parts.flatMap(({ heading, blocks }, at): Block[] => [
        ...(heading && heading !== parts[at - 1]?.heading
          ? [{ kind: 'subheading' as const, text: heading }]
          : []),
        ...blocks().map(numbered),
      ]),
    ],
  }))
}

/** A block with nothing in it that leads elsewhere in the book. */
export function unlinked(block: Block): Block {
  const plain = (runs: readonly Run[]): Run[] =>
    runs.map((run) => (typeof run === 'string' ? run : { ...run, link: undefined }))
  const branch = ({ runs, children }: Branch): Branch => ({
    runs: plain(runs),
    children: children.map(branch),
  })
  if (block.kind === 'subheading') return block
  if (block.kind === 'tree') return { ...block, root: branch(block.root) }
  if (block.kind !== 'table') return { ...block, runs: plain(block.runs) }
  return { ...block, header: block.header.map(plain), rows: block.rows.map((cells) => cells.map(plain)) }
}

/** `items` in as few groups as `most` allows, of much the same size. */
export function dealt<Item>(items: readonly Item[], most: number): Item[][] {
  const count = Math.ceil(items.length / most)
  return [...Map.groupBy(items, (_, index) => Math.floor((index * count) / items.length)).values()]
}
