// A source is stored as text, and read here as works with their pages.
import { referencesIn } from '../lexicon/references.ts'
import { pagesPattern, withoutPages } from '../sources/names.ts'

export interface Citation {
  /** A key of the bibliography, or any text, such as `Tape 3`. */
  work: string
  pages: string
}

/** The key of the entry that a citation's `work` names, if there is one. */
export type KeyFinder = (work: string) => string | undefined

const loosely = (name: string): string =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replace(/&/g, 'and')
    .replace(/[^\p{L}\p{N}]/gu, '')

/**
 * Finds a key as it is, or but for case, spaces, accents and punctuation: `Blust 1980` is `blust1980`. Failing that, it
 * tries the labels, which are authors and year. What fits several entries names none.
 */
export function keyFinder(entries: readonly { key: string; label?: string }[]): KeyFinder {
  const exact = new Set(entries.map(({ key }) => key))
  const byKey = Map.groupBy(entries, ({ key }) => loosely(key))
  const byLabel = Map.groupBy(entries, ({ label = '' }) => loosely(label))
  return (work) => {
    if (exact.has(work)) return work
    const name = loosely(work)
    const found = byKey.get(name) ?? byLabel.get(name)
    return name !== '' && found?.length === 1 ? found[0]!.key : undefined
  }
}

function citationOf(reference: string, keyOf: KeyFinder): Citation {
  const bracketed = /^([^[]*)\[(.*)\]$/s.exec(reference)
  if (bracketed) return { work: bracketed[1]!.trim(), pages: bracketed[2]!.trim() }
  // A key may have a colon of its own, as `Meier:2005` has.
  if (keyOf(reference) === reference || reference.includes('://')) return { work: reference, pages: '' }
  const [, work = '', after = ''] = /^(.*):(.*)$/s.exec(reference) ?? []
  if (keyOf(work) === work) return { work, pages: after.trim() }
  const [pages = ''] = pagesPattern.exec(reference) ?? []
  if (pages === '') return { work: reference, pages }
  return {
    work: withoutPages(reference),
    pages: pages.replace(/^[\s,:[]+(pp?\.\s*)?/, '').replace(/^([^(]*)\)$/, '$1'),
  }
}

/** The citations of a source such as `Meier2005[12]; Lee 1999: 3–5; Tape 3`, each with its text as it is stored. */
export function citationsIn(source: string, keyOf: KeyFinder): (Citation & { text: string })[] {
  const citations: (Citation & { text: string })[] = []
  for (const text of referencesIn(source)) {
    const last = citations.at(-1)
    // In `Meier 2005: 12; 14` the second is a page.
    if (last?.pages && /^(pp?\.\s*)?\d[\d\s,–-]*(ff?\.?)?$/.test(text) && !keyOf(text)) {
      last.pages += `; ${text}`
      last.text += `; ${text}`
    } else citations.push({ ...citationOf(text, keyOf), text })
  }
  return citations
}

/** As CLDF has it: `Meier2005[12]`. */
export function formatCitation({ work, pages }: Citation): string {
  const inside = pages.trim().replaceAll('[', '(').replaceAll(']', ')')
  return work.trim() + (inside && `[${inside}]`)
}

/** As it is printed: `Meier 2005: 12–14`. */
export function printCitation({ work, pages }: Citation): string {
  return [work, printRange(pages)].filter(Boolean).join(': ')
}

export function printRange(pages: string): string {
  return pages.replace(/(?<=\d)\s*-+\s*(?=\d)/g, '–')
}

const mention = /(?<![\p{L}\p{N}])@([^\s,;()[\]@]*[\p{L}\p{N}])(?:\[([^[\]]*)\])?/gu

/** What a text has after `@` that is no key of the bibliography. */
export function unknownKeysIn(text: string, keyOf: KeyFinder): string[] {
  return [...text.matchAll(mention)].flatMap(([, work = '']) => (keyOf(work) === work ? [] : work))
}

/** Running text, in which `@Meier2005` and `@Meier2005[12]` are citations if the bibliography has that very key. */
export function citationsInProse(text: string, keyOf: KeyFinder): (string | Citation)[] {
  const pieces: (string | Citation)[] = []
  let from = 0
  for (const found of text.matchAll(mention)) {
    const [whole, work = '', pages = ''] = found
    if (keyOf(work) !== work) continue
    pieces.push(text.slice(from, found.index), { work, pages })
    from = found.index + whole.length
  }
  return [...pieces, text.slice(from)]
}
