import type { BookPlace, Specimen } from '../../../shared/book/contract.ts'
import { type Block, type Branch, type Run, tidied } from './document.ts'
import type { Chapter, Part } from './parts.ts'

/** About three pages. */
const mostLines = 150
const charactersPerLine = 95

const linesOf = (runs: readonly Run[], width = charactersPerLine): number =>
  Math.ceil(tidied(runs).reduce((sum, { text }) => sum + text.length, 1) / width)

const branchesOf = ({ children }: Branch): number =>
  children.reduce((sum, child) => sum + branchesOf(child), 1)

/** Roughly how many lines of the page a block takes. */
function heightOf(block: Block): number {
  if (block.kind === 'subheading') return 2
  if (block.kind === 'tree') return 3 + branchesOf(block.root)
  if (block.kind !== 'table') return linesOf(block.runs) / (block.kind === 'index' ? 2 : 1)
  const width = charactersPerLine / block.header.length
  return block.rows.reduce((sum, cells) => sum + Math.max(...cells.map((cell) => linesOf(cell, width))), 4)
}

/** A place between blocks: the index of a part among all of the book's, and that of a block in it. */
type Position = [part: number, block: number]

/**
 * The few pages of a book that begin at a place, as chapters cut down to them. If they have a table or a figure, the
 * `earlier` blocks tell its number. A place that the book no longer has is taken for its first entry if it was one, else for its title.
 */
export function specimenOf(
  chapters: readonly Chapter[],
  place: BookPlace,
): Specimen & { chapters: Chapter[]; earlier: Block[] } {
  const all = chapters.flatMap((chapter) => chapter.parts.map((part) => ({ chapter, part })))
  const written = new Map<number, Block[]>()
  const blocksAt = (index: number): Block[] =>
    written.get(index) ?? written.set(index, all[index]!.part.blocks()).get(index)!
  const isEntry = (index: number): boolean => all[index]!.chapter.section === 'entries'

  function find(): Position | null {
    if (place === 'title') return null
    const index = place === 'entries' ? -1 : all.findIndex(({ part }) => part.id === place.part)
    if (place !== 'entries' && index >= 0)
      return [index, place.block < blocksAt(index).length ? place.block : 0]
    const first = all.findIndex((_, each) => isEntry(each))
    return first >= 0 && (place === 'entries' || place.part.startsWith('set:')) ? [first, 0] : null
  }

  /** Goes on, or back, by the length of a specimen. An entry is never cut. Null is the end of the book in that direction. */
  function walk([index, block]: Position, step: 1 | -1): Position | null {
    for (let lines = 0; index < all.length;) {
      if (step === 1 && block >= blocksAt(index).length) [index, block] = [index + 1, 0]
      else if (step === -1 && index + block === 0) return null
      else if (lines >= mostLines && (block === 0 || !isEntry(index))) return [index, block]
      else if (step === -1 && block === 0)
        [index, block, lines] = [index - 1, blocksAt(index - 1).length, Math.min(lines, mostLines - 1)]
      else {
        lines += heightOf(blocksAt(index)[step === 1 ? block : block - 1]!)
        block += step
      }
    }
    return null
  }

  const placeOf = ([index, block]: Position): BookPlace => ({ part: all[index]!.part.id, block })
  const found = find()
  const start = found ?? [0, 0]
  const next = walk(start, 1)
  const back = found && walk(found, -1)
  const shown = all
    .slice(start[0], next ? next[0] + Math.sign(next[1]) : undefined)
    .map(({ chapter, part }, at) => {
      const index = start[0] + at
      const blocks = blocksAt(index).slice(at === 0 ? start[1] : 0, index === next?.[0] ? next[1] : undefined)
      return { chapter, part: { ...part, blocks: () => blocks } satisfies Part }
    })
  const isNumbered = shown.some(({ part }) => part.blocks().some((block) => 'caption' in block))
  return {
    earlier: isNumbered
      ? [
          ...all.slice(0, start[0]).flatMap((_, index) => blocksAt(index)),
          ...blocksAt(start[0]).slice(0, start[1]),
        ]
      : [],
    start: found ? placeOf(found) : 'title',
    section: found && all[found[0]]!.chapter.title,
    previous: found && (back ? placeOf(back) : 'title'),
    next: next && placeOf(next),
    hasEntries: shown.some(({ chapter }) => chapter.section === 'entries'),
    chapters: [...Map.groupBy(shown, ({ chapter }) => chapter)].map(([chapter, own], at) => {
      const opens = at > 0 || (own[0]!.part.id === chapter.parts[0]!.id && start[1] === 0)
      return { ...chapter, preface: opens ? chapter.preface : undefined, parts: own.map(({ part }) => part) }
    }),
  }
}
