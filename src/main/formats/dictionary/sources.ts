import { joined, type Run } from './document.ts'
import { type Citation, citationsOf, type Entry } from './entries.ts'

/** Each source of some forms once, with the forms that it vouches for unless it vouches for all. */
export function sourceLine(cited: readonly Citation[]): Run[] {
  const sources = [...Map.groupBy(cited, ({ form }) => form.source ?? '')].filter(([source]) => source !== '')
  if (sources.length === 0) return []
  const references = sources.map(([source, forms]) => {
    if (forms.length === cited.length) return [reference(source)]
    const names = forms.map(({ language, text }) =>
      cited.some((other) => other.language === language && other.form.source !== source)
        ? `${language} ${text}`
        : language,
    )
    return [reference(source), ` (${[...new Set(names)].join(', ')})`]
  })
  return [sources.length > 1 ? 'Sources: ' : 'Source: ', ...joined(references, '; ')]
}

/** Who has put the forms together, as far as that is not a source of the forms themselves. */
export function cognacyLine(entry: Entry): Run[] {
  const cited = citationsOf(entry)
  const named = new Set(cited.map(({ form }) => form.source))
  const judges = [...new Set([entry.set.extra?.Source, ...cited.map(({ source }) => source)])].flatMap(
    (source) => (source && !named.has(source) ? [[reference(source)]] : []),
  )
  return judges.length > 0 ? ['Cognacy after ', ...joined(judges, '; ')] : []
}

/** A stored source, to be printed as authors, years and pages. */
export function reference(source: string): Run {
  return { text: source, isSource: true }
}
