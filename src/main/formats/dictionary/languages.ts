// The languages of the book: their list, with the source of each, and their tree.
import { cached } from '../../../core/cache.ts'
import { tally } from '../../../core/correspondences/tally.ts'
import { referencesIn } from '../../../core/lexicon/references.ts'
import { Alphabet } from './alphabet.ts'
import type { Book } from './book.ts'
import { bold, type Branch, italic, type Run, type Table } from './document.ts'
import { type Citation, citationsOf, type Entry } from './entries.ts'
import type { Chapter, Part } from './parts.ts'
import { reference, sourceLine } from './sources.ts'

const citedByLanguage = cached((entries: readonly Entry[]) =>
  Map.groupBy(
    entries.flatMap((entry) => citationsOf({ ...entry, superseded: [] })),
    ({ form }) => form.language,
  ),
)

/** A source that only adds works to the commonest, or lacks some, goes with it if this share of the forms has it. */
const leastShare = 0.1

/** The sources of most of a language's forms. There are none if a form has no source, since it would seem to have these. */
const usualSources = cached((entries: readonly Entry[]): Map<number, string[]> => {
  const usual = [...citedByLanguage(entries)].flatMap(([language, cited]): [number, string[]][] => {
    const counts = tally(cited.map(({ form }) => form.source ?? ''))
    if (counts.some(([source]) => source === '')) return []
    const worksOf = (source: string): Set<string> => new Set(referencesIn(source))
    const commonest = worksOf(counts[0]![0])
    const alike = counts.filter(
      ([source, count]) =>
        count > 1 &&
        count >= leastShare * cited.length &&
        (commonest.isSubsetOf(worksOf(source)) || commonest.isSupersetOf(worksOf(source))),
    )
    const covered = alike.reduce((sum, [, count]) => sum + count, 0)
    return 2 * covered > cited.length ? [[language, alike.map(([source]) => source)]] : []
  })
  return new Map(usual)
})

/** Several sources as one, which names each work once. */
const united = (sources: readonly string[]): string =>
  [...new Set(sources.flatMap((source) => referencesIn(source)))].join('; ')

/** An entry's sources, less those that the list of languages gives. */
export function sourcesBeyondKey(book: Book, entry: Entry): Run[] {
  const usual = book.isExcerpt || !book.settings.sections.key ? null : usualSources(book.entries)
  const cited = citationsOf({ ...entry, superseded: [] }).map((each): Citation => ({
    ...each,
    language: book.abbreviated(each.language),
    form: usual?.get(each.form.language)?.includes(each.form.source ?? '')
      ? { ...each.form, source: undefined }
      : each.form,
  }))
  return sourceLine(cited)
}

/** Every language that is cited, in the order of the names by which it is. */
export function languageList(book: Book): Part {
  const { entries, relations, settings } = book
  const title = 'The languages cited'
  const table = (): Table => {
    const sources = settings.fields.sources ? usualSources(entries) : new Map<number, string[]>()
    const languages = new Alphabet().sorted(
      [...citedByLanguage(entries)].map(([id, { length }]) => ({ id, name: book.nameOf(id), count: length })),
      ({ name }) => book.abbreviated(name).replace(/^\P{L}+|^[ʻʼ]/u, ''),
    )
    const parentOf = (id: number): number | null =>
      relations.family.hasTree ? relations.family.parentOf(id) : null
    const columns: [string, (language: (typeof languages)[number]) => Run[]][] = [
      ['Cited as', ({ name }) => (book.abbreviated(name) === name ? [] : [italic(book.abbreviated(name))])],
      ['Language', ({ name }) => [name]],
      [
        'Descends from',
        ({ id }) => [parentOf(id) ?? []].flat().map((parent) => book.abbreviated(book.nameOf(parent))),
      ],
      ['Forms', ({ count }) => [count.toLocaleString('en')]],
      [
        'Source, unless the entry names another',
        ({ id }) => (sources.has(id) ? [reference(united(sources.get(id)!))] : []),
      ],
    ]
    const filled = columns.filter(([, cell]) => languages.some((language) => cell(language).length > 0))
    return {
      kind: 'table',
      caption: [title],
      header: filled.map(([name]) => [name]),
      rows: languages.map((language) => filled.map(([, cell]) => cell(language))),
    }
  }
  return { id: 'languages', title, blocks: () => [table()] }
}

/** The whole tree that the book's node is in, if languages have been placed in one. */
export function treeChapter(book: Book): Chapter {
  const { family, ancestors } = book.relations
  const { target } = book.dataset
  const branch = (id: number): Branch => {
    const name = book.nameOf(id)
    const abbreviation = book.abbreviated(name) === name ? '' : ` (${book.abbreviated(name)})`
    return {
      runs: [id === target ? bold(name) : name, abbreviation],
      children: family.childrenOf(id).map((child) => branch(child.id)),
    }
  }
  const title = 'The family tree'
  const parts: Part[] =
    target === null || !family.hasTree || !family.isPlaced(target)
      ? []
      : [
          {
            id: 'tree',
            title,
            blocks: () => [{ kind: 'tree', caption: [title], root: branch(ancestors.at(-1) ?? target) }],
          },
        ]
  return { section: 'tree', title: 'The family', parts }
}
