import { createRequire } from 'node:module'
import { isWork, type StoredEntry, withoutRemarks } from '../../../core/bibliography/bibtex.ts'
import type { Name, Work } from '../../../core/bibliography/works.ts'

/** An entry's fields in LaTeX, with its abbreviations spelt out. */
export interface RawEntry {
  type: string
  properties: Record<string, string>
}

interface Decoded {
  title?: string
  author?: (Partial<Name> & { 'non-dropping-particle'?: string; 'dropping-particle'?: string })[]
}

/** Citation.js fetches an input that it takes for an address. `data` is told what its input is, and never does. */
interface Parsers {
  data(text: string, type: '@bibtex/text'): RawEntry[]
  data(entry: RawEntry & { label: string }, type: '@bibtex/entry+object'): Decoded[]
}

let parsers: Parsers | undefined

/** Most work needs no bibliography, so the library is loaded when it is first asked for. */
function library(): Parsers {
  if (parsers) return parsers
  const load = createRequire(import.meta.url)
  load('@citation-js/plugin-bibtex')
  return (parsers = (load('@citation-js/core') as { plugins: { input: Parsers } }).plugins.input)
}

/** Null if the library finds fault with the input. */
function attempt<Value>(parse: (parsers: Parsers) => Value | undefined): Value | null {
  const loaded = library()
  try {
    return parse(loaded) ?? null
  } catch {
    return null
  }
}

function decoded(field: keyof Decoded, latex: string): Decoded | null {
  const entry = { type: 'book', label: 'work', properties: { [field]: latex } }
  return attempt(({ data }) => data(entry, '@bibtex/entry+object')[0])
}

/** The library answers in the markup of CSL, and leaves an accent on a dotless i. */
function plain(text: string): string {
  return text
    .replace(/<\/?(b|sup|sub|span( class="nocase"| style="font-variant:small-caps;")?)>/g, '')
    .replace(/<i>((?:(?!<i>)[^{}])*?)<\/i>/g, '\\emph{$1}')
    .replace(/<\/?i>/g, '')
    .replace(/ı(?=\p{M})/gu, 'i')
    .normalize()
    .trim()
}

/** LaTeX that is at fault, as a lone `$` is, stays as it is written. */
function textOf(field: string, latex: string): string {
  if (field === 'url' || field === 'doi')
    return latex.replace(/^\\url\{(.*)\}$/, '$1').replace(/\\(?=\W|_)/g, '')
  return /[\\{$~`']|--/.test(latex) ? plain(decoded('title', latex)?.title ?? latex) : latex.normalize()
}

function namesOf(latex = ''): Name[] {
  if (latex === '') return []
  const names = decoded('author', latex.replace(/( and)+ /g, ' and '))?.author ?? [{ family: latex }]
  return names.flatMap(({ family, given, suffix, ...others }) => {
    const particle = others['non-dropping-particle'] ?? others['dropping-particle']
    const parts = Object.entries({ family, given, particle, suffix }).filter(([, part]) => part)
    return family
      ? (Object.fromEntries(parts.map(([part, text]) => [part, plain(text!)])) as unknown as Name)
      : []
  })
}

/** The field of BibTeX that stands for each of BibLaTeX's. */
export const synonyms = new Map([
  ['journaltitle', 'journal'],
  ['location', 'address'],
  ['institution', 'school'],
  ['organization', 'publisher'],
  ['issue', 'number'],
  ['date', 'year'],
])

const unprinted = new Set(['author', 'editor', 'abstract', 'annote', 'file', 'keywords'])

/** Reads the entries of one bibliography, which may use its abbreviations and refer to each other. */
export class BibtexParser {
  readonly #abbreviations = new Map<string, string>()
  readonly #entries: Map<string, string>

  constructor(bibliography: readonly StoredEntry[]) {
    this.#entries = new Map(bibliography.filter(isWork).map(({ key, entry }) => [key, entry]))
    for (const { entry } of bibliography) {
      const name = /^@string\s*[{(]\s*([^\s=]+)/i.exec(entry)?.[1]
      if (!name) continue
      const value = this.raw(`@misc{key,${withoutRemarks(entry).replace(/^[^{(]*[{(]|[})]$/g, '')}}`)
      if (value) this.#abbreviations.set(name.toLowerCase(), Object.values(value.properties)[0] ?? '')
    }
  }

  /** Null for an entry that cannot be read. An abbreviation that is not defined stands for itself. */
  raw(entry: string): RawEntry | null {
    const text = withoutRemarks(entry)
    // The library would take what follows a brace too many for a remark, and drop those fields.
    const braces = (sign: string): number => text.replace(/\\./g, '').split(sign).length
    if (braces('{') !== braces('}')) return null
    const used = [...text.matchAll(/[=#]\s*([a-z_][\w:+-]*)(?=\s*[,#})])/gi)].map(([, name]) => name!)
    const definitions = used.map(
      (name) => `@string{${name}={${this.#abbreviations.get(name.toLowerCase()) ?? name}}}`,
    )
    const found = attempt(({ data }) => data(definitions.join('') + text, '@bibtex/text')[0])
    if (!found) return null
    const values = Object.entries(found.properties).map(([field, value]) => [
      field,
      String(value).replace(/\s+/g, ' ').trim(),
    ])
    return { type: found.type, properties: Object.fromEntries(values.filter(([, value]) => value !== '')) }
  }

  work({ key, entry }: StoredEntry): Work | null {
    const raw = this.raw(entry)
    if (!raw) return null
    const parent = this.#entries.get(raw.properties.crossref ?? '')
    const { title, ...inherited } = (parent && this.raw(parent)?.properties) || {}
    const values = {
      ...(title && { booktitle: title }),
      ...inherited,
      ...raw.properties,
    } as RawEntry['properties']
    const fields: Work['fields'] = {}
    for (const [field, latex] of Object.entries(values)) {
      const text = unprinted.has(field) ? '' : textOf(field, latex)
      if (text !== '') fields[field] = text
    }
    fields.date &&= /^\d{4}/.exec(fields.date)?.[0] ?? fields.date
    for (const [synonym, field] of synonyms) if (fields[synonym]) fields[field] ??= fields[synonym]
    if (fields.title && fields.subtitle) fields.title += `: ${fields.subtitle}`
    return { key, type: raw.type, authors: namesOf(values.author), editors: namesOf(values.editor), fields }
  }
}

/** The entries that can be read. One that cannot costs only itself. */
export function worksOf(bibliography: readonly StoredEntry[] = []): Work[] {
  const parser = new BibtexParser(bibliography)
  return bibliography.filter(isWork).flatMap((entry) => parser.work(entry) ?? [])
}
