import {
  entriesIn,
  isKey,
  isWork,
  type StoredEntry,
  withoutRemarks,
} from '../../../core/bibliography/bibtex.ts'
import { UserError } from '../../../core/errors.ts'
import { BibtexParser } from './parse.ts'

export interface BibtexReading {
  /** The works that can be read, and the abbreviations that they may use. */
  entries: StoredEntry[]
  /** A sentence for each entry that was left out. */
  skipped: string[]
}

/** `name` is what messages call the text. */
export function readBibtex({ text, name }: { text: string; name: string }): BibtexReading {
  const all = entriesIn(text).map(({ key, entry, line }) => {
    const bare = withoutRemarks(entry)
    return { key: key === entry ? bare : key, entry: bare, line }
  })
  const parser = new BibtexParser(all)
  const entries = new Map<string, StoredEntry>()
  const skipped: string[] = []
  for (const { line, ...stored } of all) {
    const { key, entry } = stored
    if (/^@(comment|preamble)/i.test(entry) || entries.get(key)?.entry === entry) continue
    const fault = /^@string/i.test(entry)
      ? null
      : !isWork(stored) || !isKey(key)
        ? 'An entry has no usable key'
        : entries.has(key)
          ? `A second entry has the key ${key}`
          : !parser.raw(entry) && `${key} lacks a comma, or its braces or quotes do not match`
    if (fault) skipped.push(`Line ${line}: ${fault}, so it was left out.`)
    else entries.set(key, stored)
  }
  if (![...entries.values()].some(isWork))
    throw new UserError(
      `${name} has no BibTeX entry that can be read. ${skipped[0] ?? 'An entry begins like @book{Meier2005,'}`,
    )
  return { entries: [...entries.values()], skipped }
}
