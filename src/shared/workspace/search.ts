import { editDistance } from '../../core/alignment/pairwise.ts'
import { fold } from '../../core/lexicon/folding.ts'

export interface Searchable {
  label: string
  /** Words that count for less than those of the label. */
  also: string
}

const wordsOf = (text: string): string[] =>
  (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map(fold).filter(Boolean)
const fillers = new Set(['a', 'an', 'the', 'to', 'of', 'my'])

/** Whether the word begins with what was typed, but for one wrong, missing or swapped letter. */
function isSlip(typed: string, word: string): boolean {
  const letters = [...typed]
  return (
    [-1, 0, 1].some((more) => editDistance(letters, [...word].slice(0, letters.length + more)) <= 1) ||
    letters.some((letter, at) =>
      word.startsWith(letters.toSpliced(at, 2, letters[at + 1] ?? '', letter).join('')),
    )
  )
}

function likeness(typed: string, words: readonly string[]): number {
  if (words.includes(typed)) return 5
  if (words.some((word) => word.startsWith(typed))) return 4
  if (typed.length > 2 && words.join('').includes(typed)) return 2
  return typed.length > 3 && words.some((word) => isSlip(typed, word)) ? 1 : 0
}

/** Those that have every typed word, in any order, or failing that the most of them. The best come first. */
export function search<Item extends Searchable>(items: readonly Item[], text: string): Item[] {
  const all = wordsOf(text)
  const typed = all.filter((word, at) => !fillers.has(word) || at === all.length - 1)
  if (typed.length === 0) return [...items]
  const scored = items.map((item) => {
    const [label, also] = [wordsOf(item.label), wordsOf(item.also)]
    const scores = typed.map((word) => Math.max(likeness(word, label), 0.7 * likeness(word, also)))
    const total = scores.reduce((sum, score) => sum + score)
    return { item, found: scores.filter(Boolean).length, score: total - label.length / 100 }
  })
  const most = Math.max(1, ...scored.map(({ found }) => found))
  return scored
    .filter(({ found }) => found === most)
    .sort((one, other) => other.score - one.score)
    .map(({ item }) => item)
}
