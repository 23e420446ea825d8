// Citations and the list of references. They follow from what the book turns out to say, so none is missing or idle.
import type { StoredEntry } from '../../../core/bibliography/bibtex.ts'
import {
  type Citation,
  citationsIn,
  citationsInProse,
  keyFinder,
  type KeyFinder,
  printCitation,
  unknownKeysIn,
} from '../../../core/bibliography/citations.ts'
import { formatReference } from '../../../core/bibliography/references.ts'
import { citedName, listed, plainLabel, type Work, yearOf } from '../../../core/bibliography/works.ts'
import { cached } from '../../../core/cache.ts'
import { worksOf } from '../bibtex/parse.ts'
import type { Book } from './book.ts'
import type { Block, Branch, Paragraph, Run } from './document.ts'
import type { Chapter } from './parts.ts'

const read = cached((bibliography: readonly StoredEntry[]) => {
  const works = worksOf(bibliography)
  return { works, keyOf: keyFinder(works.map((work) => ({ key: work.key, label: plainLabel(work) }))) }
})

/** One that `isNarrative` is part of a sentence, as in `Lee (1999: 3) argues`. */
type Cited = Citation & { isNarrative?: boolean }

function prosePieces(text: string, keyOf: KeyFinder): (string | Cited)[] {
  let depth = 0
  return citationsInProse(text, keyOf).map((piece) => {
    if (typeof piece !== 'string') return { ...piece, isNarrative: depth === 0 }
    for (const [bracket] of piece.matchAll(/[()]/g)) depth = Math.max(0, depth + (bracket === '(' ? 1 : -1))
    return piece
  })
}

function piecesOf(run: Run, keyOf: KeyFinder): (Run | Cited)[] {
  if (typeof run === 'string') return run.includes('@') ? prosePieces(run, keyOf) : [run]
  if (!run.isSource) return [run]
  return citationsIn(run.text, keyOf).flatMap((citation, at) => (at === 0 ? [citation] : [', ', citation]))
}

const isCitation = (piece: Run | Cited): piece is Cited => typeof piece !== 'string' && 'work' in piece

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

/** The keys of the works that some blocks cite. */
export function keysCited(blocks: readonly Block[], bibliography: readonly StoredEntry[]): Set<string> {
  const { keyOf } = read(bibliography)
  const keys = new Set<string>()
  for (const block of blocks)
    withRuns(block, (runs) => {
      const citations = runs.flatMap((run) => piecesOf(run, keyOf)).filter(isCitation)
      for (const key of citations.flatMap(({ work }) => keyOf(work) ?? [])) keys.add(key)
      return runs
    })
  return keys
}

export interface References {
  /** A paragraph for each work. */
  list: Paragraph[]
  /** A block with its sources as authors and years. */
  cite(block: Block): Block
}

/** For a book that cites the works with these `keys`. Citations lead to the list if they are to be `linked`. */
export function referencesTo(
  keys: ReadonlySet<string>,
  bibliography: readonly StoredEntry[],
  linked: boolean,
): References {
  const { works, keyOf } = read(bibliography)
  const list = listed(works.filter(({ key }) => keys.has(key))).map((each, at) => ({
    ...each,
    anchor: `work${at + 1}`,
  }))
  // An excerpt may cite a work that the book does not.
  const byKey = new Map<string | undefined, { work: Work; year: string; anchor?: string }>([
    ...works.map((work) => [work.key, { work, year: yearOf(work) }] as const),
    ...list.map((each) => [each.work.key, each] as const),
  ])
  function print(citation: Cited): Run {
    const found = byKey.get(keyOf(citation.work))
    if (!found) return printCitation(citation)
    const { work, year, anchor } = found
    const place = printCitation({ work: year, pages: citation.pages })
    const text = `${citedName(work)} ${citation.isNarrative ? `(${place})` : place}`
    return anchor && linked ? { text, link: anchor } : text
  }
  return {
    list: list.map((each) => ({ kind: 'index', anchor: each.anchor, runs: formatReference(each) })),
    cite: (block) =>
      withRuns(block, (runs) =>
        runs
          .flatMap((run) => piecesOf(run, keyOf))
          .map((piece) => (isCitation(piece) ? print(piece) : piece)),
      ),
  }
}

const keysIn = (chapters: readonly Chapter[], bibliography: readonly StoredEntry[]): string[] =>
  bibliography.length === 0
    ? []
    : [
        ...keysCited(
          chapters.flatMap(({ parts }) => parts.flatMap((part) => part.blocks())),
          bibliography,
        ),
      ]

/** Writing all entries takes a while. What they cite depends neither on their order nor on the front matter. */
const keysInEntries = cached(
  (dataset: Book['dataset'], _book: Book, chapters: readonly Chapter[]) =>
    keysIn(chapters, dataset.bibliography ?? []),
  (_, { settings: { fields, sections, notes, include, leastWitnesses } }) => [
    JSON.stringify([fields, sections.key, sections.entries, notes, include, leastWitnesses]),
  ],
)

/** The references of a book whose chapters are `printed`. Only its introduction, its key and its entries cite. */
export function referencesOf(book: Book, printed: readonly Chapter[]): References {
  const { bibliography = [] } = book.dataset
  const among = (...sections: Chapter['section'][]): Chapter[] =>
    printed.filter(({ section }) => sections.includes(section))
  const keys = [
    ...keysIn(among('introduction', 'key'), bibliography),
    ...keysInEntries(book.dataset, book, among('entries')),
  ]
  return referencesTo(new Set(keys), bibliography, book.settings.sections.references)
}

/** The keys after `@`, in the introduction and the printed commentaries, that the bibliography lacks. */
export function unknownKeysOf({ dataset, settings, entries }: Book): string[] {
  const { keyOf } = read(dataset.bibliography ?? [])
  const commentaries = settings.fields.commentary ? entries.map(({ set }) => set.commentary ?? '') : []
  return [...new Set([settings.introduction, ...commentaries].flatMap((text) => unknownKeysIn(text, keyOf)))]
}
