import { referencesIn } from '../lexicon/references.ts'

/** `[12]`, `: 12–14`, `, p. 12`, `s.v. ka` and the like, to the end of a reference or of its round brackets. */
export const pagesPattern =
  /\s*\[[^\]]*\]?\s*$|(?:(?<=\d[a-z]?\)?)\s*:|\s*:(?=\s*\d)|,?\s+(?:pp?\.|s\.\s?v\.|no\.|[#§])|(?<=\d{4}[a-z]?\)?),(?=\s*\d{1,3}(?!\d))).*$/s

export function withoutPages(reference: string): string {
  const name = reference.includes('://') ? reference : reference.replace(pagesPattern, '')
  return name
    .replace(/\s*\((\d{4}[a-z]?)\)?$/, ' $1')
    .replace(/\s+/g, ' ')
    .trim()
}

/** The works that a form's source cites, without pages. A form that cites none has the source with the empty name. */
export function sourcesIn(source: string): string[] {
  const names = referencesIn(source.normalize())
    .map(withoutPages)
    // In `Meier 2005: 12; 14` the second is a page.
    .filter(
      (name, index) => name !== '' && (index === 0 || /\p{L}{2}/u.test(name.replace(/^pp\.|ff\.?$/, ''))),
    )
  return names.length > 0 ? [...new Set(names)] : ['']
}

export function sourceName(source: string): string {
  return source || '(no source)'
}
