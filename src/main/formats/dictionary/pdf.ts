import type { Document } from './document.ts'
import { margins, papers, plain } from './layout.ts'
import { Binding, type Bookmark, type PrintedLink, readPrintout } from './pdf-binding.ts'
import { furnitureMarkup, type Item, itemsOf, partMarkup, type RunningHead, schemes } from './pdf-markup.ts'

export interface Press {
  /** Answers with the PDF of a page of HTML. */
  print(html: string): Promise<Uint8Array>
  progress?(fraction: number): void
}

/** About how many characters are laid out at once, which bounds the memory that Chromium takes. */
const partSize = 250_000
/** A paragraph or a cell costs about as much to lay out as this many characters. */
const overhead = 40
/** More items than a page of an index has. */
const watched = 400

/**
 * Prints a document part by part. A part's last page is seldom full, so it is dropped, and the next part begins with what
 * began that page. Running heads and contents are printed last, when it is known what stands where.
 */
export async function typeset(document: Document, press: Press): Promise<Uint8Array> {
  const items = itemsOf(document)
  let total = 0
  const ends = items.map((item) => (total += sizeOf(item)))
  const binding = await Binding.begin(document.title, document.authors)
  const starts = new Map<number, PrintedLink>()
  const links: PrintedLink[] = []

  let first = 0
  do {
    const beyond = ends.findIndex((end) => end > (ends[first - 1] ?? 0) + partSize)
    const end = beyond < 0 ? items.length : pastKeptItems(items, beyond + 1)
    const isLast = end === items.length
    const markup = partMarkup(document, items.slice(first, end), first, isLast ? 0 : watched)
    const part = await readPrintout(await press.print(markup))
    const marks = marksOf(part.links, schemes.start)
    const cut = isLast ? undefined : lastToBeginPage(items, marks, marksOf(part.links, schemes.end), first)
    const pages = cut === undefined ? part.pdf.getPageCount() : marks.get(cut)!.page
    const bound = (link: PrintedLink): PrintedLink => ({ ...link, page: link.page + binding.pageCount })
    for (const [index, mark] of marks) if (mark.page < pages) starts.set(index, bound(mark))
    for (const link of part.links) if (link.page < pages && isForReaders(link)) links.push(bound(link))
    await binding.add(part, pages)
    first = cut ?? end
    press.progress?.((0.9 * (ends[first - 1] ?? 0)) / (total || 1))
  } while (first < items.length)

  const placed = [...starts]
    .sort(([one], [other]) => one - other)
    .map(([index, place]) => ({ ...items[index]!, place }))
  const sectionPages = placed.filter(({ block }) => !block).map(({ place }) => place.page)
  const heads = runningHeads(document, placed, binding.pageCount)
  const furniture = await readPrintout(await press.print(furnitureMarkup(document, sectionPages, heads)))
  await binding.furnish(furniture)

  const targets = new Map(
    placed.flatMap(({ anchor, place }) => (anchor ? [[schemes.link + anchor, place]] : [])),
  )
  for (const some of [links, furniture.links])
    for (const link of some) {
      const target = targets.get(link.address)
      if (target) binding.link(link, target, some === furniture.links)
    }
  binding.outline(bookmarksOf(placed))
  return binding.save()
}

type Placed = Item & { place: PrintedLink }

function sizeOf({ block }: Item): number {
  if (block?.kind === 'table')
    return block.rows.flat().reduce((sum, cell) => sum + overhead + plain(cell).length, 0)
  return overhead + (block && 'runs' in block ? plain(block.runs).length : 0)
}

/** A link on a page's first line also leaves a sliver at the foot of the page before. */
function isForReaders({ address, rect }: PrintedLink): boolean {
  return address.startsWith(schemes.link) && rect[3] - rect[1] > 5
}

/** A part does not end with a heading, or within an entry. */
function pastKeptItems(items: readonly Item[], end: number): number {
  const isHeading = ({ block }: Item): boolean => !block || block.kind === 'subheading'
  while (end < items.length && (isHeading(items[end - 1]!) || items[end]!.block?.kind === 'detail')) end++
  return end
}

/** By the number of their items. A table's header repeats its mark on later pages. */
function marksOf(links: readonly PrintedLink[], scheme: string): Map<number, PrintedLink> {
  const marks = links.filter(({ address }) => address.startsWith(scheme))
  return new Map(marks.reverse().map((mark) => [Number(mark.address.slice(scheme.length)), mark]))
}

/** The last item, other than the part's first, that has nothing before it on its page. */
function lastToBeginPage(
  items: readonly Item[],
  starts: ReadonlyMap<number, PrintedLink>,
  ends: ReadonlyMap<number, PrintedLink>,
  first: number,
): number | undefined {
  return [...starts]
    .filter(
      ([index, { page }]) =>
        index > first && (items[index]!.startsPage || page > (ends.get(index - 1)?.page ?? page)),
    )
    .map(([index]) => index)
    .sort((one, other) => one - other)
    .at(-1)
}

/** The section that a page begins in, between the page's first and last guide words. A page that opens with a heading has none. */
function runningHeads(
  { paper = 'A4' }: Document,
  placed: readonly Placed[],
  pageCount: number,
): RunningHead[] {
  const byPage = Map.groupBy(placed, ({ place }) => place.page)
  const firstLine = ((papers[paper].height - margins.top) * 72) / 25.4 - 18
  let [title, carried]: (string | undefined)[] = []
  return Array.from({ length: pageCount }, (_unused, page) => {
    const own = byPage.get(page) ?? []
    const opening = own[0]
    const opens = page === 0 || (opening && !opening.block && opening.place.rect[3] > firstLine)
    const guideWords = own.flatMap(({ guideWord }) => guideWord ?? [])
    const head = opens
      ? {}
      : { left: guideWords[0] ?? carried, centre: title, right: guideWords.at(-1) ?? carried }
    for (const { section, block, guideWord } of own)
      [title, carried] = [section.title, block && (guideWord ?? carried)]
    return head
  })
}

function bookmarksOf(placed: readonly Placed[]): Bookmark[] {
  const bookmarks: Bookmark[] = []
  for (const { section, block, place } of placed) {
    if (!block) bookmarks.push({ title: section.title, place, children: [] })
    else if (block.kind === 'subheading') bookmarks.at(-1)?.children?.push({ title: block.text, place })
  }
  return bookmarks
}
