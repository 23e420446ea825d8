import { z } from 'zod'
import type { Piece } from '../../core/bibliography/references.ts'
import { nothing, request, typed } from '../request.ts'

/** BibTeX's fields that the window has a place for. An entry keeps its others. */
export const workFields = [
  ...['author', 'year', 'title', 'journal', 'booktitle', 'editor', 'series', 'volume', 'number', 'pages'],
  ...['edition', 'type', 'school', 'howpublished', 'address', 'publisher', 'doi', 'url', 'note'],
] as const
export type WorkField = (typeof workFields)[number]

export interface WorkName {
  key: string
  /** `Bender et al. 2003`, without the letter that a book may add. */
  label: string
  title: string
}

export interface WorkView extends WorkName {
  entry: string
  citations: number
  /** Null for an entry that cannot be read. */
  content: { type: string; fields: Partial<Record<WorkField, string>>; reference: Piece[] } | null
}

export interface BibliographyView {
  works: WorkView[]
  /** What is cited and names no entry, the commonest first. */
  unmatched: { work: string; citations: number }[]
}

/** Where a work is cited. */
export interface Use {
  set: number | null
  place: string
  pages: string
}

export interface BibliographyImport {
  added: number
  unchanged: number
  /** The keys for which the project has another entry, which stays unless they were to be `replaced`. */
  differing: string[]
  replaced: boolean
  skipped: string[]
}

export function describeImport({ added, unchanged, differing, replaced }: BibliographyImport): string {
  const entries = (count: number): string =>
    `${count.toLocaleString('en')} ${count === 1 ? 'entry' : 'entries'}`
  const keys = differing.slice(0, 5).join(', ') + (differing.length > 5 ? ', …' : '')
  return [
    `Added ${entries(added)}.`,
    unchanged > 0 && `The project had ${entries(unchanged)} already.`,
    differing.length > 0 &&
      (replaced
        ? `Replaced ${entries(differing.length)}: ${keys}.`
        : `Kept your own version of ${entries(differing.length)}: ${keys}.`),
  ]
    .filter(Boolean)
    .join(' ')
}

/** `kind` is BibTeX's type of entry, and `entry` its whole text. */
export const workChange = z.strictObject({
  key: typed,
  field: z.enum([...workFields, 'key', 'kind', 'entry']),
  text: typed,
})
export type WorkChange = z.infer<typeof workChange>

export const bibliographyRequests = {
  'bibliography.names': request(nothing).answers<WorkName[]>(),
  'bibliography.list': request(nothing).answers<BibliographyView>(),
  /** The first places that cite a key, or a work that names no entry. */
  'bibliography.uses': request(typed).answers<Use[]>(),
  /** Adds an entry, for a work that is cited already or else a blank one. It and the next answer with the entry's key. */
  'bibliography.add': request(z.strictObject({ cited: typed.optional() })).answers<string>(),
  'bibliography.change': request(workChange).answers<string>(),
  /** `again` takes the last import's entries in place of those that the project has. Null if the user cancels. */
  'bibliography.import': request(
    z.enum(['file', 'offered', 'clipboard', 'again']),
  ).answers<BibliographyImport | null>(),
  /** Answers with the path. */
  'bibliography.export': request(nothing).answers<string | null>(),
}
