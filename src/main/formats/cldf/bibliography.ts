import type { Dataset } from '../../../core/lexicon/dataset.ts'
import { referencesIn } from '../../../core/lexicon/references.ts'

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

const keyOf = (reference: string): string => reference.replace(/\s*\[.*\]$/s, '')

/** CLDF's Source column takes only references to the bibliography, such as `Meier2005[12-14];Lee1999`. */
export class Citations {
  readonly #keys: Set<string>

  constructor(bibliography: Bibliography = []) {
    this.#keys = new Set(bibliography.map(({ key }) => key))
  }

  /** Those of a source's references that the bibliography has. */
  linksIn(source = ''): string {
    return referencesIn(source)
      .filter((reference) => this.#keys.has(keyOf(reference)))
      .map((reference) => {
        const pages = reference.slice(keyOf(reference).length).trim().slice(1, -1)
        return (
          keyOf(reference) +
          (pages && `[${pages.replaceAll(';', ',').replaceAll('[', '(').replaceAll(']', ')')}]`)
        )
      })
      .join(';')
  }

  /** The source as it was typed, if its links do not spell it. */
  wordingOf(source = ''): string {
    return this.linksIn(source) === source ? '' : source
  }

  /** The source that was written as these `links` and this `wording`. If the links were changed since, they count. */
  sourceFrom(links: string, wording: string): string {
    if (wording === '') return links
    if (links === '' || links === this.linksIn(wording)) return wording
    return [links, ...referencesIn(wording).filter((reference) => !this.#keys.has(keyOf(reference)))].join(
      ';',
    )
  }
}
