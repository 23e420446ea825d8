// The worker behind the Publish screen. It keeps a book's material, so that a keystroke sends only the settings.
import type { BookSettings } from '../../../core/book/settings.ts'
import { cached } from '../../../core/cache.ts'
import type { BookOutline, BookPlace, CopyTarget, Landmark } from '../../../shared/book/contract.ts'
import { type Book, type BookMaterial, bookOf } from './book.ts'
import { chaptersOf, documentOf, excerptOf } from './build.ts'
import { htmlExcerpt, latexExcerpt, textExcerpt } from './excerpt.ts'
import { pdf } from './format.ts'
import { contentsOf, landmarksWith } from './landmarks.ts'
import { omissionsOf, whyEmpty } from './order.ts'
import { specimenOf } from './specimen.ts'

/** What goes on the clipboard. */
export interface Clipping {
  text: string
  html?: string
}

/** `remarks` say what was left out before the material was made. */
type Material = BookMaterial & { remarks: string[] }

type Tasks = {
  /** Replaces what it names of the material. The first call gives all of it. */
  take(change: Partial<Material>): void
  /** `printable` is for a `Printer`. A text says why there is no book. */
  preview(place: BookPlace): Promise<(BookOutline & { printable: string }) | string>
  find(search: string): Landmark[]
  /** Null if the book has no such part. */
  clip(asked: { part: string; target: CopyTarget }): Clipping | null
}

/** The settings without the front matter and the layout, which choose and order no entry. */
const ofEntries = (settings: BookSettings): string =>
  JSON.stringify({ ...settings, title: '', authors: '', introduction: '', columns: 1, paper: 'A4' })

const keptBook = cached(bookOf, ({ dataset, sounds, settings }) => [dataset, sounds, ofEntries(settings)])

export function serve(): Tasks {
  const material = {} as Material
  const currentBook = (): Book => ({ ...keptBook(material), settings: material.settings })
  return {
    take: (change) => void Object.assign(material, change),

    async preview(place) {
      const book = currentBook()
      if (book.entries.length === 0) return whyEmpty(book)
      const all = chaptersOf(book)
      if (all.length === 0) return 'no section that you chose has anything to say'
      const { chapters, earlier, ...specimen } = specimenOf(all, place)
      const document = documentOf(book, chapters, earlier)
      const laterSections = all.slice(chapters.length).map(({ title }) => title)
      const pages =
        specimen.start === 'title'
          ? { ...document, laterSections }
          : { ...document, title: '', isBook: false }
      return {
        ...specimen,
        printable: String(await pdf.writeDocument(pages)),
        contents: contentsOf(all),
        title: document.title,
        entries: book.settings.sections.entries ? book.entries.length : 0,
        omitted: [...material.remarks, ...omissionsOf(book)],
      }
    },

    find: (search) => landmarksWith(chaptersOf(currentBook()), search),

    clip({ part, target }) {
      const blocks = excerptOf(currentBook(), part)?.blocks
      if (!blocks) return null
      return target === 'latex'
        ? { text: latexExcerpt(blocks) }
        : { text: textExcerpt(blocks), html: htmlExcerpt(blocks) }
    },
  }
}
