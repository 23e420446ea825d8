import type { Run } from './document.ts'
import type { Citation } from './entries.ts'

/** Each source of some forms once, with the forms that it vouches for unless it vouches for all. */
export function sourceLine(cited: readonly Citation[]): Run[] {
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
