import { statSync } from 'node:fs'
import { onFile } from '../file-errors.ts'
import { entriesOf, isArchive } from './archive.ts'
import { isCompound, mainStreamOf } from './compound.ts'
import { readBytes, textOf } from './input.ts'

/** An input, opened once for all formats to recognise. What does not apply to its kind is empty. */
export interface Source {
  kind: 'text' | 'archive' | 'compound' | 'folder'
  /** Its path, or what messages call pasted text. */
  path: string
  text: string
  /** An archive as it is packed, and the names of its files; or an OLE compound file, and its main stream's. */
  bytes: Uint8Array
  entries: readonly string[]
  /** Hears what share of it has been read. */
  progress?: (fraction: number) => void
}

const empty = { text: '', bytes: new Uint8Array(), entries: [] }

export function textSource(text: string, path: string): Source {
  return { ...empty, kind: 'text', path, text }
}

/** Refuses a file that is neither text, nor a ZIP archive, nor one of Office's compound files. */
export function openSource(path: string, encoding?: string): Source {
  if (onFile('read', path, () => statSync(path)).isDirectory()) return { ...empty, kind: 'folder', path }
  const bytes = readBytes(path)
  if (isArchive(bytes)) return { ...empty, kind: 'archive', path, bytes, entries: entriesOf(bytes, path) }
  const stream = isCompound(bytes) && mainStreamOf(bytes)
  if (stream) return { ...empty, kind: 'compound', path, bytes, entries: [stream] }
  return textSource(textOf(bytes, path, encoding), path)
}
