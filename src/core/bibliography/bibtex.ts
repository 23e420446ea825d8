// The text of BibTeX entries: cutting a file into them, and writing one. A library reads them, in `formats/bibtex`.

/** An entry as it is stored. One without a key, such as a `@string`, goes by its own text. */
export interface StoredEntry {
  key: string
  entry: string
}

export const isWork = ({ key }: StoredEntry): boolean => !key.startsWith('@')

/** What BibTeX and CLDF both take as a key. */
export const isKey = (text: string): boolean => /^[^\s,;{}[\]@"#%\\=]+$/.test(text)

const opening = /^(@(?!string|comment|preamble)\w+\s*[{(]\s*)([^\s,{}]+)/i

export function keyIn(entry: string): string | undefined {
  return opening.exec(entry)?.[2]
}

export function withKey(entry: string, key: string): string {
  return entry.replace(opening, (_, start: string) => start + key)
}

/** The entries of a file as they are written, each with the line on which it begins. */
export function entriesIn(text: string): (StoredEntry & { line: number })[] {
  let next = 1
  return text
    .replace(/\r\n?/g, '\n')
    .split(/(?=@\w+\s*[{(])(?<=(?:^|\},?)[^\S\n]*)/m)
    .flatMap((piece) => {
      const [entry, line] = [piece.trim(), next]
      next += piece.split('\n').length - 1
      return entry.startsWith('@') ? { key: keyIn(entry) ?? entry, entry, line } : []
    })
}

/** An entry without the remarks that follow its closing brace. */
export function withoutRemarks(entry: string): string {
  if (!/^@\w+\s*\{/.test(entry)) return entry
  let depth = 0
  for (const { 0: token, index } of entry.matchAll(/\\.|[{}]/g)) {
    if (token === '{') depth++
    // A brace too many closes the entry before its last fields, which are no remarks.
    else if (token === '}' && --depth === 0)
      return /^\s*,\s*\w+\s*=/.test(entry.slice(index + 1)) ? entry : entry.slice(0, index + 1)
  }
  return entry
}

export function formatBibliography(bibliography: readonly StoredEntry[]): string {
  // BibTeX knows an abbreviation only after its definition.
  return bibliography
    .toSorted((one, other) => Number(/^@string/i.test(other.key)) - Number(/^@string/i.test(one.key)))
    .map(({ entry }) => `${entry}\n`)
    .join('\n')
}

/** `values` are in LaTeX. Empty ones are left out. */
export function formatEntry(type: string, key: string, values: Readonly<Record<string, string>>): string {
  const lines = Object.entries(values).flatMap(([field, value]) => (value ? `  ${field} = {${value}}` : []))
  return `@${type}{${key},\n${lines.join(',\n')}\n}`
}

/** The only markup that a field keeps once it is read. */
export const emphasis = /\\emph\{([^{}]*)\}/

const spelt: Record<string, string> = {
  '\\': 'textbackslash',
  '{': 'textbraceleft',
  '}': 'textbraceright',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
}

function escaped(text: string): string {
  return text.replace(/[\\{}~^&%$#_]/g, (sign) => (sign in spelt ? `{\\${spelt[sign]}}` : `\\${sign}`))
}

/** Escapes a text, and hands what the group of `markup` catches to `wrap`. */
function escapedAround(text: string, markup: RegExp, wrap: (inside: string) => string): string {
  return text
    .split(markup)
    .map((piece, at) => (at % 2 === 1 ? wrap(escaped(piece)) : escaped(piece)))
    .join('')
}

/** What was typed into a field, as LaTeX. Semicolons part names, and braces hold the name of an institution together. */
export function latexOf(field: string, typed: string): string {
  const text = typed.replace(/\s+/g, ' ').trim()
  if (field === 'url' || field === 'doi') return text.replace(/[{}\\]/g, encodeURIComponent)
  if (field !== 'author' && field !== 'editor')
    return escapedAround(text, emphasis, (inside) => `\\emph{${inside}}`)
  return text
    .split(/\s*;\s*|\s+&\s+(?![^{]*\})/)
    .filter(Boolean)
    .map((name) => escapedAround(name, /\{([^{}]*)\}/, (inside) => `{${inside}}`))
    .join(' and ')
}
