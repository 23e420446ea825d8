import { isWork, type StoredEntry } from '../../../core/bibliography/bibtex.ts'
import { keyFinder, type KeyFinder } from '../../../core/bibliography/citations.ts'
import { formatReference } from '../../../core/bibliography/references.ts'
import {
  listed,
  type Name,
  plainLabel,
  surname,
  titleOf,
  type Work,
  yearOf,
} from '../../../core/bibliography/works.ts'
import { cached } from '../../../core/cache.ts'
import type { BibliographyView, Use, WorkName, WorkView } from '../../../shared/bibliography/contract.ts'
import { BibtexParser } from '../../formats/bibtex/parse.ts'
import { countCitations, usesOf } from '../../project/bibliography/citing.ts'
import { bibliographyOf } from '../../project/bibliography/entries.ts'
import type { Sql } from '../../project/sql.ts'

/** As they are typed. */
function typedNames(names: readonly Name[]): string {
  return names
    .map((name) =>
      name.given
        ? [surname(name), name.suffix, name.given].filter(Boolean).join(', ')
        : surname(name).replace(/^.*[ ,].*$/, '{$&}'),
    )
    .join('; ')
}

type Read = Omit<WorkView, 'citations'>

function viewOf({ key, entry }: StoredEntry, work: Work | null): Read {
  if (!work) return { key, entry, label: key, title: '', content: null }
  const { type, fields, authors, editors } = work
  const isBlank = authors.length + editors.length === 0 && !fields.title
  return {
    ...{ key, entry, label: isBlank ? key : plainLabel(work), title: fields.title ? titleOf(work) : '' },
    content: {
      type,
      fields: { ...fields, author: typedNames(authors), editor: typedNames(editors) },
      reference: formatReference({ work, year: yearOf(work) }),
    },
  }
}

/** What each text was read as, so that changing one entry of thousands reads only that. */
const readings = cached<Sql, [abbreviations: string], Map<string, { work: Work | null; view: Read }>>(
  () => new Map(),
)

/** In the order of a list of references, after those that cannot be read. */
const entriesOf = cached(
  async (sql: Sql): Promise<{ views: Read[]; keyOf: KeyFinder }> => {
    const all = bibliographyOf(sql)
    const parser = new BibtexParser(all)
    const known = readings(sql, all.flatMap((stored) => (isWork(stored) ? [] : stored.entry)).join())
    const entries = all.filter(isWork)
    await sql.each(entries, (stored) => {
      if (known.has(stored.entry) && !/crossref/i.test(stored.entry)) return
      const work = parser.work(stored)
      known.set(stored.entry, { work, view: viewOf(stored, work) })
    })
    const read = entries.map(({ entry }) => known.get(entry)!)
    const viewByWork = new Map(read.map(({ work, view }) => [work, view]))
    const views = [
      ...read.flatMap(({ work, view }) => (work ? [] : view)),
      ...listed(read.flatMap(({ work }) => work ?? [])).map(({ work }) => viewByWork.get(work)!),
    ]
    return { views, keyOf: keyFinder(views) }
  },
  (sql) => [sql.revisions.of('bibliography')],
)

export async function workNames(sql: Sql): Promise<WorkName[]> {
  return (await entriesOf(sql)).views.map(({ key, label, title }) => ({ key, label, title }))
}

export async function bibliographyView(sql: Sql): Promise<BibliographyView> {
  const { views, keyOf } = await entriesOf(sql)
  const counts = await countCitations(sql, keyOf)
  return {
    works: views.map((view) => ({ ...view, citations: counts.get(view.key) ?? 0 })),
    unmatched: [...counts]
      .flatMap(([work, citations]) => (keyOf(work) ? [] : { work, citations }))
      .sort((one, other) => other.citations - one.citations),
  }
}

export async function usesOfWork(sql: Sql, name: string): Promise<Use[]> {
  return usesOf(sql, (await entriesOf(sql)).keyOf, name)
}
