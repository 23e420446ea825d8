import type { Run } from './document.ts'
import { citationsOf, type Entry } from './entries.ts'

/** The source of every form in the dictionary, if they all have the same. It is then named once, in the key. */
export function soleSource(entries: readonly Entry[]): string | null {
  const [source, ...others] = new Set(entries.flatMap(citationsOf).map(({ form }) => form.source))
  return source && others.length === 0 ? reference(source) : null
}

/** Each source of an entry once, with the forms that it vouches for unless it vouches for all. */
export function sourceLine(entry: Entry): Run[] {
  // A superseded form has its source beside it.
  const cited = citationsOf({ ...entry, superseded: [] })
  const sources = [...Map.groupBy(cited, ({ form }) => form.source ?? '')].filter(([source]) => source !== '')
  if (sources.length === 0) return []
  const references = sources.map(([source, forms]) => {
    if (forms.length === cited.length) return reference(source)
    const names = forms.map(({ language, text }) =>
      cited.some((other) => other.language === language && other.form.source !== source)
        ? `${language} ${text}`
        : language,
    )
    return `${reference(source)} (${[...new Set(names)].join(', ')})`
  })
  return [`${sources.length > 1 ? 'Sources' : 'Source'}: ${references.join('; ')}`]
}

/** CLDF writes pages in brackets, as in Meier2005[12-14]. */
export function reference(source: string): string {
  return source.replace(/(?<=\w)\[([^[\]]+)\]/g, ': $1')
}
