import type { Word } from '../../../core/lexicon/cognates.ts'
import type { DatasetForm } from '../../../core/lexicon/dataset.ts'
import { kindOf } from '../../../core/phonology/ipa.ts'
import { analysed, isBoundary } from '../../../core/phonology/segments.ts'
import { type Coverage, narrowed, spansOf, spellPart } from '../../../core/lexicon/extent.ts'
import { highlighted } from '../../../core/lexicon/highlighting.ts'
import { bold, type Run } from './document.ts'

/** Segments written as a word. */
export function closedUp(segments: Word): string {
  return segments
    .map((token) => (token === '_' || token === '#' ? ' ' : isBoundary(token) ? '-' : analysed(token)))
    .join('')
}

/** The form as typed. One that was typed as segments with spaces or dots between them is closed up. */
export function spelling({ text, segments }: Pick<DatasetForm, 'text' | 'segments'>): string {
  // Dots between vowels alone may part syllables.
  const dotted = text.trim().split('.')
  if (
    dotted.length > 1 &&
    dotted.length === segments.length &&
    segments.some((sound) => kindOf(sound) !== 'vowel')
  )
    return closedUp(dotted)
  const [typed, tokens] = [text, segments.join(' ')].map((each) => each.replace(/^[*\s]+/, '').normalize())
  if (segments.length < 2 || typed !== tokens) return text.trim()
  return (text.trimStart().startsWith('*') ? '*' : '') + closedUp(segments).replace(/^\*+/, '')
}

/**
 * `text`, the spelling of `segments`, with its cognate part in bold. Where the spelling does not show which part that
 * is, it follows in brackets.
 */
export function withCognatePart(text: string, segments: Word, coverage: Coverage): Run[] {
  const extent = narrowed(segments, coverage)
  if (!extent || !spansOf(segments, extent)?.length) return [text]
  const pieces = highlighted(text, segments, extent)
  if (!pieces) return [text, ' (', bold(spellPart(segments, extent)), ')']
  return pieces.map(({ text, isCognate }) => (isCognate ? bold(text) : text))
}
