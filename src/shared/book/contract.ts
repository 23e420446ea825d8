import { z } from 'zod'
import { type BookSettings, bookSettingsSchema } from '../../core/book/settings.ts'
import { id, nothing, request, typed } from '../request.ts'

/** The id of a part of the book: an entry, a table, or another piece that makes sense alone. */
const part = typed

/** Where a preview begins: at the title, at the first entry, or at one of a part's blocks. */
const place = z.union([z.enum(['title', 'entries']), z.strictObject({ part, block: z.int().nonnegative() })])
export type BookPlace = z.infer<typeof place>

/** What can be turned to in the book. */
export interface Landmark {
  /** An `entry` and a `table` can be copied. A `table` may also be a tree, or a list of laws or works. */
  kind: 'section' | 'heading' | 'table' | 'entry'
  text: string
  part: string
  /** The title of its section. */
  section: string
}

/** Some pages of the book, few enough to be printed while the linguist types. */
export interface Specimen {
  start: BookPlace
  /** The title of the section that it begins in; null if it begins with the book's. */
  section: string | null
  previous: BookPlace | null
  next: BookPlace | null
  hasEntries: boolean
}

export interface BookOutline extends Specimen {
  /** Every landmark but the entries. */
  contents: Landmark[]
  /** The title as it is printed. */
  title: string
  entries: number
  /** What the book leaves out. */
  omitted: string[]
}

export interface BookPreview extends BookOutline {
  pdf: Uint8Array
  /** Equal for equal pages. */
  fingerprint: string
  /** Whether the sections on sounds are missing, because their analysis is still under way. */
  isPartial: boolean
}

/** The clipboard gets HTML with plain text beside it for `word`, and source text for `latex`. */
export const copyTargets = ['word', 'latex'] as const
export type CopyTarget = (typeof copyTargets)[number]
const target = z.enum(copyTargets)

export const bookRequests = {
  'book.settings': request(nothing).answers<BookSettings>(),
  /** `typing` has the settings that are still in their fields. A text says why there is no book. */
  'book.preview': request(z.strictObject({ place, typing: bookSettingsSchema.partial() })).answers<
    BookPreview | string
  >(),
  /** Answers once a preview would no longer be partial. */
  'book.analysed': request(nothing).answers<void>(),
  /** The first tables and entries whose titles have these words. */
  'book.find': request(typed).answers<Landmark[]>(),
  'book.copy': request(z.strictObject({ part, target })).answers<void>(),
  /** Copies a set as an entry of the node in view, whether or not the book has it. */
  'book.copySet': request(z.strictObject({ set: id, target })).answers<void>(),
}
