// Citations and the list of references. They are worked out last, from what the book turns out to say.
import type { StoredEntry } from '../../../core/bibliography/bibtex.ts'
import {
  type Citation,
  citationsIn,
  citationsInProse,
  keyFinder,
  type KeyFinder,
  printCitation,
} from '../../../core/bibliography/citations.ts'
import { formatReference } from '../../../core/bibliography/references.ts'
import { listed, plainLabel } from '../../../core/bibliography/works.ts'
import { cached } from '../../../core/cache.ts'
import { worksOf } from '../bibtex/parse.ts'
import type { Block, Branch, Paragraph, Run, Section } from './document.ts'

const read = cached((bibliography: readonly StoredEntry[]) => {
  const works = worksOf(bibliography)
  return { works, keyOf: keyFinder(works.map((work) => ({ key: work.key, label: plainLabel(work) }))) }
})

function piecesOf(run: Run, keyOf: KeyFinder): (Run | Citation)[] {
  if (typeof run === 'string') return run.includes('@') ? citationsInProse(run, keyOf) : [run]
  if (!run.isSource) return [run]
  return citationsIn(run.text, keyOf).flatMap((citation, at) => (at === 0 ? [citation] : ['; ', citation]))
}

const isCitation = (piece: Run | Citation): piece is Citation => typeof piece !== 'string' && 'work' in piece

function withRuns(block: Block, change: (runs: Run[]) => Run[]): Block {
  const branch = ({ runs, children }: Branch): Branch => ({
    runs: change(runs),
    children: children.map(branch),
  })
  if (block.kind === 'subheading') return block
  if (block.kind === 'tree') return { ...block, root: branch(block.root) }
  if (block.kind === 'table') return { ...block, rows: block.rows.map((cells) => cells.map(change)) }
  return { ...block, runs: change(block.runs) }
}

/**
 * The sections with each work of the bibliography cited by author and year, and the `references` to exactly those works.
 * Citations lead to them if they are to be `linked`.
 */
export function withCitations<Part extends Pick<Section, 'blocks'>>(
  sections: readonly Part[],
  bibliography: readonly StoredEntry[] = [],
  linked = false,
): { sections: Part[]; references: Paragraph[] } {
  const { works, keyOf } = read(bibliography)
  const rewritten = (print: (citation: Citation) => Run[]): Part[] => {
    const change = (runs: Run[]): Run[] =>
      runs
        .flatMap((run) => piecesOf(run, keyOf))
        .flatMap((piece) => (isCitation(piece) ? print(piece) : piece))
    return sections.map((section) => ({
      ...section,
      blocks: section.blocks.map((block) => withRuns(block, change)),
    }))
  }
  // The letter after a year depends on which works are cited, so those are gathered first.
  const cited = new Set<string | undefined>()
  rewritten(({ work }) => (cited.add(keyOf(work)), []))
  const list = listed(works.filter(({ key }) => cited.has(key))).map((each, at) => ({
    ...each,
    anchor: `work${at + 1}`,
  }))
  const byKey = new Map<string | undefined, (typeof list)[number]>(list.map((each) => [each.work.key, each]))
  return {
    sections: rewritten(({ work, pages }) => {
      const found = byKey.get(keyOf(work))
      const text = printCitation({ work: found?.label ?? work, pages })
      return [found && linked ? { text, link: found.anchor } : text]
    }),
    references: list.map((each) => ({ kind: 'index', anchor: each.anchor, runs: formatReference(each) })),
  }
}
