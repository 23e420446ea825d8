import { entriesIn, type StoredEntry } from '../../../core/bibliography/bibtex.ts'
import {
  citationsIn,
  formatCitation,
  keyFinder,
  type KeyFinder,
} from '../../../core/bibliography/citations.ts'

export const bibliographyName = 'sources.bib'

/** Cuts BibTeX into its entries, which stay as written. Of a repeated key the first entry counts, as in BibTeX. */
export function parseBibliography(text: string): StoredEntry[] {
  return [...Map.groupBy(entriesIn(text), ({ key }) => key)].map(([key, [first]]) => ({
    key,
    entry: first!.entry,
  }))
}

/** CLDF's Source column takes only references to the bibliography, such as `Meier2005[12-14];Lee1999`. */
export class Citations {
  readonly #keyOf: KeyFinder

  constructor(bibliography: readonly StoredEntry[] = []) {
    this.#keyOf = keyFinder(bibliography)
  }

  /** Those of a source's references that the bibliography has. */
  linksIn(source = ''): string {
    return citationsIn(source, this.#keyOf)
      .flatMap(({ work, pages }) => {
        const key = this.#keyOf(work)
        return key ? formatCitation({ work: key, pages: pages.replaceAll(';', ',') }) : []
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
    const unlinked = citationsIn(wording, this.#keyOf).filter(({ work }) => !this.#keyOf(work))
    return [links, ...unlinked.map(({ text }) => text)].join(';')
  }
}
