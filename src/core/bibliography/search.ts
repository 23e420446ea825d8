import { fold } from '../lexicon/folding.ts'

/** Those that have every word of the query, the ones whose authors or key begin with it first. */
export function searchWorks<Item extends { key: string; label: string; title: string }>(
  works: readonly Item[],
  query: string,
  more: (work: Item) => string = () => '',
): Item[] {
  const words = fold(query).match(/[^\s,]+/g) ?? []
  if (words.length === 0) return [...works]
  const found = works.filter((work) => {
    const text = fold([work.key, work.label, work.title, more(work)].join(' '))
    return words.every((word) => text.includes(word))
  })
  const begins = ({ key, label }: Item): number =>
    Number([key, label].some((name) => fold(name).startsWith(words[0]!)))
  return found.sort((one, other) => begins(other) - begins(one))
}
