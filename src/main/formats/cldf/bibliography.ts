import type { Dataset } from '../../../core/lexicon/dataset.ts'

type Bibliography = NonNullable<Dataset['bibliography']>

export const bibliographyName = 'sources.bib'

/**
 * Cuts BibTeX into its entries, which stay as written. One without a key, such as a `@string`, goes by its own text.
 * Of a repeated key the first entry counts, as in BibTeX.
 */
export function parseBibliography(text: string): Bibliography {
  const entries = new Map<string, string>()
  for (const piece of text.split(/(?=@\w+\s*[{(])(?<=(?:^|\})[ \t]*)/m)) {
    const entry = piece.trim()
    const key = /^@(?!string|comment|preamble)\w+\s*[{(]\s*([^\s,{}]+)/i.exec(entry)?.[1] ?? entry
    if (entry.startsWith('@') && !entries.has(key)) entries.set(key, entry)
  }
  return [...entries].map(([key, entry]) => ({ key, entry }))
}

export function formatBibliography(bibliography: Bibliography): string {
  return bibliography.map(({ entry }) => `${entry}\n`).join('\n')
}

/** Makes a test of whether a source consists of references to the bibliography, as `Meier2005[12-14];Lee1999` does. */
export function citesOnly(bibliography: Bibliography): (source?: string) => boolean {
  const keys = new Set(bibliography.map(({ key }) => key))
  return (source = '') =>
    source.split(';').every((reference) => keys.has(reference.trim().replace(/\[[^[\]]+\]$/, '')))
}
