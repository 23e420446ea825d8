import { counted } from '../../../core/counted.ts'
import { affixChapter } from './affixes.ts'
import { Alphabet } from './alphabet.ts'
import { article, paragraphsOf } from './article.ts'
import type { Book } from './book.ts'
import { correspondenceChapter } from './correspondences.ts'
import type { Block, Document } from './document.ts'
import type { Entry } from './entries.ts'
import { quoted } from './glosses.ts'
import { formIndexes, glossIndex } from './indexes.ts'
import { innovationChapter } from './innovations.ts'
import { inventoryChapter } from './inventories.ts'
import { keyChapter } from './key.ts'
import { treeChapter } from './languages.ts'
import { lawChapter } from './laws.ts'
import { type Chapter, type Part, sectionsOf, setPartId, unlinked } from './parts.ts'
import { referencesOf } from './references.ts'

const titleEnding = ': a comparative dictionary'

/** With fewer entries than this, a heading for each letter would outweigh them. */
const fewestForLetters = 60

/** The chapters that the settings ask for and that have something to say. Their parts are written on demand. */
export function chaptersOf(book: Book): Chapter[] {
  const chapters = allChapters(book).filter((chapter) => isWanted(book, chapter))
  const { list, cite } = referencesOf(book, chapters)
  const cited = chapters.map((chapter) => ({
    ...chapter,
    parts: chapter.parts.map((part) => ({ ...part, blocks: () => part.blocks().map(cite) })),
  }))
  if (list.length === 0 || !book.settings.sections.references) return cited
  const title = 'References'
  const firstIndex = cited.findIndex(({ section }) => section.endsWith('Index'))
  return cited.toSpliced(firstIndex < 0 ? cited.length : firstIndex, 0, {
    section: 'references',
    title,
    parts: [{ id: 'references', title, blocks: () => list }],
  })
}

const isWanted = ({ settings }: Book, { section }: Chapter): boolean =>
  section === 'introduction' || settings.sections[section]

/** The whole book, or only some of its chapters or of their parts, which follow the `earlier` blocks. */
export function documentOf(
  book: Book,
  chapters: readonly Chapter[] = chaptersOf(book),
  earlier?: readonly Block[],
): Document {
  const { settings, dataset, name } = book
  const proto = dataset.target === null ? null : book.nameOf(dataset.target)
  const attested = new Set(book.entries.flatMap(({ reflexes }) => reflexes.map(({ language }) => language)))
  const extent =
    counted(book.entries.length, 'cognate set') +
    (attested.size > 0 ? ` in ${counted(attested.size, 'language')}` : '')
  const title = settings.title.trim()
  return {
    title: title || (proto ?? name) + titleEnding,
    subtitle: title && proto ? `${proto}, from ${extent}` : extent,
    authors: settings.authors.trim() || undefined,
    paper: settings.paper,
    isBook: true,
    sections: sectionsOf(chapters, earlier),
  }
}

/** One part to paste elsewhere: unnumbered, with all its sources, and with no link. Null if the book has no such part. */
export function excerptOf(book: Book, id: string): { title: string; blocks: Block[] } | null {
  const parts = allChapters({ ...book, isExcerpt: true }).flatMap((chapter) => chapter.parts)
  const part = parts.find((each) => each.id === id)
  const { list, cite } = referencesOf(
    book,
    allChapters(book).filter((chapter) => isWanted(book, chapter)),
  )
  if (id === 'references') return { title: 'References', blocks: list }
  return part ? { title: part.title, blocks: part.blocks().map(cite).map(unlinked) } : null
}

function allChapters(book: Book): Chapter[] {
  const introduction = paragraphsOf(book.settings.introduction).map((text): Block => ({
    kind: 'text',
    runs: [text],
  }))
  const title = 'Introduction'
  const chapters: Chapter[] = [
    {
      section: 'introduction',
      title,
      parts: introduction.length > 0 ? [{ id: 'introduction', title, blocks: () => introduction }] : [],
    },
    ...[keyChapter, treeChapter, inventoryChapter, correspondenceChapter].map((chapter) => chapter(book)),
    ...[lawChapter, innovationChapter, affixChapter].map((chapter) => chapter(book)),
    ...entryChapters(book),
    ...(book.settings.sections.entries ? [glossIndex(book), ...formIndexes(book)] : []),
  ]
  return chapters.filter(({ parts }) => parts.length > 0)
}

function entryChapters(book: Book): Chapter[] {
  const {
    headed = [],
    lower = [],
    bare = [],
  } = Object.groupBy(book.entries, ({ headword, subgroup }) =>
    headword !== null ? 'headed' : subgroup ? 'lower' : 'bare',
  )
  const namesakes = Map.groupBy(book.dataset.sets, ({ code }) => code)
  const partOf = (entry: Entry, heading?: string): Part => {
    const { set, headword, subgroup, gloss } = entry
    const nth = namesakes.get(set.code)!.indexOf(set) + 1
    return {
      id: setPartId(set.code, nth),
      title:
        [headword ?? subgroup?.text, gloss && quoted(gloss)].filter(Boolean).join(' ') || `Set ${set.code}`,
      heading,
      blocks: () => article(book, entry),
    }
  }
  const letters =
    headed.length >= fewestForLetters ? letterHeadings(headed, new Alphabet(book.settings.alphabet)) : []
  const columns = book.settings.columns > 1 ? book.settings.columns : undefined
  const chapter = (title: string, parts: Part[]): Chapter => ({ section: 'entries', title, columns, parts })
  return [
    chapter(
      'Reconstructions',
      headed.map((entry, at) => partOf(entry, letters[at])),
    ),
    chapter(
      'Reconstructions for subgroups',
      lower.map((entry) => partOf(entry, entry.subgroup!.language)),
    ),
    chapter(
      bare.length < book.entries.length ? 'Sets with no protoform' : 'Cognate sets',
      bare.map((entry) => partOf(entry)),
    ),
  ]
}

function letterHeadings(entries: readonly Entry[], alphabet: Alphabet): string[] {
  let current = ''
  return entries.map(({ headword }) => {
    const letter = alphabet.initialOf(headword!)
    if (!alphabet.isSameLetter(letter, current)) current = letter
    return current && `*${current}`
  })
}
