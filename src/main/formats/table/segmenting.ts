import type { Word } from '../../../core/lexicon/cognates.ts'
import type { Conventions } from '../../../core/lexicon/conventions.ts'
import { isSeveralSounds } from '../../../core/lexicon/guessing.ts'
import { codePointOf, invisibleIn, withoutInvisible } from '../../../core/phonology/ipa.ts'
import { isBoundary, segmentWithWarnings } from '../../../core/phonology/segments.ts'

export interface Segmentation {
  segments: Word
  warnings: readonly string[]
}

/**
 * The tokens between spaces, as given. Only a reconstruction's asterisk and invisible characters are dropped,
 * and boundaries alone are no form.
 */
export function readTokens(text: string): Segmentation {
  const warnings = invisibleIn(text).map(
    (found) => `An invisible character (${codePointOf(found)}) was ignored.`,
  )
  const tokens = text.replace(/^\*+/, '').split(/\s+/)
  const segments = (warnings.length > 0 ? tokens.map(withoutInvisible) : tokens).filter(
    (token) => token !== '',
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

/** Segments the forms of one column. Most raw forms of a large table recur, so each is cut only once. */
export function createSegmenter(conventions: Conventions = {}): Segmenter {
  const known = new Map<string, Segmentation>()
  function cut(text: string, segmented: boolean): Segmentation {
    const { segments, warnings } = segmented ? readTokens(text) : segmentWithWarnings(text, conventions)
    return { segments, warnings: [...warnings, ...strayWarning(text, segmented)] }
  }
  return (text, segmented) => {
    if (segmented) return cut(text, true)
    let found = known.get(text)
    if (!found) known.set(text, (found = cut(text, false)))
    return found
  }
}
