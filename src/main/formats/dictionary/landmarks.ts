import type { Landmark } from '../../../shared/book/contract.ts'
import type { Chapter } from './parts.ts'

const mostFound = 60

/** Whether each of a chapter's parts is a table, a tree or a list of laws or works. */
const hasTables = ({ section }: Chapter): boolean =>
  !['introduction', 'entries', 'glossIndex', 'reflexIndex'].includes(section)

/** The chapters with their tables, and the headings among the entries. */
export function contentsOf(chapters: readonly Chapter[]): Landmark[] {
  return chapters.flatMap((chapter): Landmark[] => [
    { kind: 'section', text: chapter.title, part: chapter.parts[0]!.id, section: chapter.title },
    ...chapter.parts.flatMap(({ id, title, heading }, at): Landmark[] => {
      if (hasTables(chapter)) return [{ kind: 'table', text: title, part: id, section: chapter.title }]
      const isNew = chapter.section === 'entries' && heading && heading !== chapter.parts[at - 1]?.heading
      return isNew ? [{ kind: 'heading', text: heading, part: id, section: chapter.title }] : []
    }),
  ])
}

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
const wordsOf = (text: string): string[] =>
  folded(text)
    .split(/[\s*‘’,;]+/)
    .filter(Boolean)

/** The tables and entries whose titles have all the words, whatever their case and diacritics. Whole words come first. */
export function landmarksWith(chapters: readonly Chapter[], search: string): Landmark[] {
  const words = wordsOf(search)
  const found = chapters.flatMap((chapter) => {
    const kind = chapter.section === 'entries' ? 'entry' : hasTables(chapter) && 'table'
    return chapter.parts.flatMap(({ id, title }): Landmark[] =>
      kind && words.every((word) => folded(title).includes(word))
        ? [{ kind, text: title, part: id, section: chapter.title }]
        : [],
    )
  })
  const { whole = [], within = [] } = Object.groupBy(found, ({ text }) =>
    words.every((word) => wordsOf(text).includes(word)) ? 'whole' : 'within',
  )
  return [...whole, ...within].slice(0, mostFound)
}
