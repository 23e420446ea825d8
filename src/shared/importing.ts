import { z } from 'zod'
import type { Notice } from '../core/dataset.ts'

/** What a column of a table holds. `extra` is kept as it is; `ignore` is left out. */
export const columnRoles = [
  'language',
  'id',
  'gloss',
  'note',
  'split',
  'status',
  'origin',
  'extra',
  'ignore',
] as const
export type ColumnRole = (typeof columnRoles)[number]

/** The user's corrections to what a reader would guess. */
export const readOptions = z.strictObject({
  /** The name of the proto-language. */
  proto: z.string().optional(),
  /** Roles by column index. */
  roles: z.record(z.string(), z.enum(columnRoles)).optional(),
})
export type ReadOptions = z.infer<typeof readOptions>

export interface PreviewColumn {
  header: string
  role: ColumnRole
  /** Whether its cells are already split into segments by spaces. */
  segmented: boolean
}

/** How a file was understood, for the user to check. */
export interface TablePreview {
  columns: PreviewColumn[]
  /** The first rows as typed, with the segments of each form in a language's cell. */
  rows: { text: string; forms: string[][] }[][]
}

/** The counts include the proto-language and its forms. */
export interface ImportCounts {
  languages: number
  forms: number
  sets: number
  setsWithProtoform: number
}

export interface ImportPreview extends TablePreview {
  fileName: string
  languages: string[]
  /** The chosen proto-language, else the likeliest one, else null. */
  proto: string | null
  counts: ImportCounts
  /** The first of `noticeCount` notices. */
  notices: Notice[]
  noticeCount: number
}
