import type { Word } from '../lexicon/cognates.ts'
import {
  analysed,
  boundaryFor,
  isBoundary,
  morphemes,
  syllableBreak,
  tidyBoundaries,
} from '../phonology/segments.ts'

/** A written form as a voice is to read it: its morphemes, and the boundary after each but the last. */
export interface Spelling {
  parts: string[]
  boundaries: string[]
}

/** Voices for romanised Chinese read a digit as a tone. Others would read it as a number. */
const readsTones = /pinyin|jyutping|^hak$/

/** Keeps letters, their marks, and apostrophes and hyphens, so that nothing is read as markup or as a sign's name. */
function readable(text: string, voice: string): string {
  const marked = voice === 'la' ? text.replace(/([aeiouy])[:ː]/giu, '$1\u0304') : text
  const unread = readsTones.test(voice) ? /[^\p{L}\p{M}'’\-1-6]/gu : /[^\p{L}\p{M}'’-]/gu
  return marked.replace(unread, '').normalize()
}

/**
 * The spelling of a form. Segments that only space out the text are joined, and give the boundaries; otherwise the
 * text does. Null if no letter is left, or if the form is `partial` and the text does not show its morphemes.
 */
export function spellingOf(text: string, segments: Word, partial: boolean, voice: string): Spelling | null {
  const bare = text.replace(/^\*\s*/, '')
  const letters = (written: string): string => written.normalize('NFD').replace(/[^\p{L}\p{M}]/gu, '')
  const written = segments.map((token) => (analysed(token) === token ? token : token.split('/')[0]!))
  const tokens =
    letters(written.join('')) === letters(bare) ? written : [...bare].map((sign) => boundaryFor(sign) ?? sign)
  const word = tidyBoundaries(tokens.filter((token) => token !== syllableBreak))
  const parts = morphemes(word).map((morpheme) => readable(morpheme.join(''), voice))
  if (partial && parts.length !== morphemes(segments).length) return null
  return /\p{L}/u.test(parts.join('')) ? { parts, boundaries: word.filter(isBoundary) } : null
}

/** The morphemes from `start` up to `end` as running text. A word's morphemes are written together. */
export function runningText({ parts, boundaries }: Spelling, start = 0, end = parts.length): string {
  const gap = (index: number): string => (index > start && /[_#]/.test(boundaries[index - 1]!) ? ' ' : '')
  return parts
    .slice(start, end)
    .map((part, index) => gap(start + index) + part)
    .join('')
}
