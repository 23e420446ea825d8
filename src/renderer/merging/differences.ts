import { align, type EditCosts } from '../../core/alignment/pairwise.ts'
import type { DisagreementView } from '../../shared/merging/contract.ts'

export interface Piece {
  text: string
  differs: boolean
}

/** Beyond this many pairs of tokens, all between the common start and the common end is taken to differ. */
const mostCompared = 250_000

const letters = new Intl.Segmenter()

const tokenisers: Record<DisagreementView['unit'], (text: string) => string[]> = {
  letter: (text) => Array.from(letters.segment(text), ({ segment }) => segment),
  word: (text) => text.match(/[\p{L}\p{M}\p{N}]+|[^]/gu) ?? [],
  line: (text) => text.match(/[^\n]+|\n/g) ?? [],
}

/** The tokens, with those marked that `other` lacks. Swapping the two marks the same passages. */
export function differingTokens(tokens: readonly string[], other: readonly string[]): Piece[] {
  const shortest = Math.min(tokens.length, other.length)
  let [start, end] = [0, 0]
  while (start < shortest && tokens[start] === other[start]) start++
  while (start + end < shortest && tokens.at(-1 - end) === other.at(-1 - end)) end++
  const own = tokens.slice(start, tokens.length - end)
  const theirs = other.slice(start, other.length - end)
  const isShared = own.length * theirs.length > mostCompared ? [] : sharedWith(own, theirs)
  return tokens.map((text, index) => ({
    text,
    differs: index >= start && index < tokens.length - end && !isShared[index - start],
  }))
}

function sharedWith(own: string[], theirs: string[]): boolean[] {
  const side = own.join() < theirs.join() ? 0 : 1
  const [left, right] = side === 0 ? [own, theirs] : [theirs, own]
  // By length, so that a shared word or line outweighs the spaces around it.
  const costs: EditCosts<string> = {
    substitution: (one, other) => (one === other ? 0 : Infinity),
    gap: ({ length }) => length,
  }
  return align(left, right, costs).flatMap((column) => (column[side] === null ? [] : column[0] === column[1]))
}

/** A text in passages that `other` has too, and passages that it lacks. */
export function differingPassages(text: string, other: string, unit: DisagreementView['unit']): Piece[] {
  const tokens = differingTokens(tokenisers[unit](text), tokenisers[unit](other))
  const passages: Piece[] = []
  for (const [index, { text, differs }] of tokens.entries()) {
    const joins = text === ' ' && tokens[index - 1]?.differs === true && tokens[index + 1]?.differs === true
    const last = passages.at(-1)
    if (last?.differs === (differs || joins)) last.text += text
    else passages.push({ text, differs })
  }
  return passages
}
