import type { Word } from '../../../core/lexicon/cognates.ts'
import { characters, codePointOf, invisibleIn, withoutInvisible } from '../../../core/phonology/ipa.ts'
import { analysed, isBoundary, segmentWithWarnings } from '../../../core/phonology/segments.ts'
import { readCell } from './cell.ts'

const vowel = new RegExp(`[${characters.vowels}]`, 'u')
const letter = /[\p{Ll}\p{Lu}\p{Lo}]/gu

/** Whether a token holds more than a sound, an affricate or a diphthong could. */
function isSeveralSounds(token: string): boolean {
  const letters = analysed(token).normalize('NFD').match(letter) ?? []
  const vowels = letters.filter((found) => vowel.test(found)).length
  return letters.length > 3 || (vowels > 0 && vowels < letters.length)
}

/** Whether a column's forms are already split into segments by spaces, by a vote among a sample of its cells. */
export function isSegmented(cells: readonly string[]): boolean {
  const filled = cells.filter((cell) => cell !== '' && cell !== '-')
  const step = Math.ceil(filled.length / 400)
  let votes = 0
  for (let at = 0; at < filled.length; at += step) {
    for (const { text } of readCell(filled[at]!.slice(0, 200), true)) {
      const tokens = text.split(/\s+/)
      if (tokens.filter(isSeveralSounds).length > tokens.length / 2) votes--
      else if (tokens.length > 1 && !tokens.every((token) => (token.match(letter)?.length ?? 0) > 1)) votes++
    }
  }
  return votes > 0
}

export interface Segmentation {
  segments: Word
  warnings: readonly string[]
}

/**
 * The tokens between spaces, as given. Only a reconstruction's asterisk and invisible characters are dropped,
 * and boundaries alone are no form.
 */
export function readTokens(text: string): Segmentation {
  const segments = text
    .replace(/^\*+/, '')
    .split(/\s+/)
    .map(withoutInvisible)
    .filter((token) => token !== '')
  const warnings = invisibleIn(text).map(
    (found) => `An invisible character (${codePointOf(found)}) was ignored.`,
  )
  return { segments: segments.every(isBoundary) ? [] : segments, warnings }
}

export type Segmenter = (text: string, segmented: boolean) => Segmentation

/** A warning if a form is plainly not written like the rest of its column. */
function strayWarning(text: string, segmented: boolean): string[] {
  if (segmented && !text.includes(' ') && isSeveralSounds(text)) {
    return ['Its column is split into segments by spaces, so it was read as one segment.']
  }
  const isSpaced =
    !segmented && /^\S{1,2}( \S{1,2}){2,}$/.test(text) && !text.split(' ').some(isSeveralSounds)
  return isSpaced
    ? ['Its column is not split into segments, so its spaces were read as breaks between words.']
    : []
}

/** Segments the forms of one file. Most raw forms of a large table recur, so each is cut only once. */
export function createSegmenter(): Segmenter {
  const known = new Map<string, Segmentation>()
  function cut(text: string, segmented: boolean): Segmentation {
    const { segments, warnings } = segmented ? readTokens(text) : segmentWithWarnings(text)
    return { segments, warnings: [...warnings, ...strayWarning(text, segmented)] }
  }
  return (text, segmented) => {
    if (segmented) return cut(text, true)
    if (!known.has(text)) known.set(text, cut(text, false))
    return known.get(text)!
  }
}

export function sameSegments(one: Word, other: Word): boolean {
  return one.length === other.length && one.every((token, at) => token === other[at])
}
