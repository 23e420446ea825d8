import type { Dataset } from '../../core/lexicon/dataset.ts'
import type { ReadOptions } from '../../shared/import/preview.ts'
import type { Document } from './dictionary/document.ts'
import type { Reading } from './reading.ts'
import type { Source } from './source.ts'

/** What a file holds, or the files of a folder by name. */
export type Content = string | Uint8Array | Map<string, string>

export interface Formatted {
  content: Content
  /** What it does not hold, in plain sentences. */
  omitted: string[]
}

export interface Reader {
  read(source: Source, options: ReadOptions): Reading | Promise<Reading>
  /** The options that it heeds. */
  options: readonly (keyof ReadOptions)[]
  /** The endings that the import dialog offers for it. */
  endings: readonly string[]
}

/** A kind of file that Urform reads, writes, or can name when it refuses it. */
export interface Format {
  /** As in "this file is …". */
  name: string
  /** The endings that the name of an output may have. The first is the usual one. */
  endings: readonly string[]
  recognise?(source: Source): boolean
  reader?: Reader
  /** What to do with one that is offered for import, if it holds no table. */
  refusal?: string
  /** Messages name the output by `path`. */
  write?(dataset: Dataset, path: string, stamp?: string): Formatted | Promise<Formatted>
  writeDocument?(document: Document): string | Promise<Uint8Array>
  /** For an output that is a folder: the files that it always has, and the one that lists the others. */
  folder?: { files: readonly string[]; metadata: string }
  /** Whether Urform wrote a file, or a folder's metadata. Without this, none can be told from a user's. */
  isOwn?(bytes: Buffer): boolean
  /** The `shape` that a project records when Urform's own output is imported. */
  shape?: string
}

export type DataFormat = Format & Required<Pick<Format, 'write'>>
export type DocumentFormat = Format & Required<Pick<Format, 'writeDocument'>>
