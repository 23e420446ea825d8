import type { Word } from '../../../core/lexicon/cognates.ts'
import type { DatasetForm } from '../../../core/lexicon/dataset.ts'
import { kindOf } from '../../../core/phonology/ipa.ts'
import { analysed, isBoundary, morphemes } from '../../../core/phonology/segments.ts'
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
 * `text`, the spelling of `segments`, with one morpheme in bold. Where the spelling does not show which part that
 * is, the morpheme follows in brackets.
 */
export function withMorpheme(text: string, segments: Word, morpheme: number): Run[] {
  const parts = morphemes(segments).map(closedUp)
  const part = parts[morpheme]
  if (part === undefined) return [text]
  const marked = (start: number, length: number): Run[] => [
    text.slice(0, start),
    bold(text.slice(start, start + length)),
    text.slice(start + length),
  ]
  // Many sources show no boundary but a syllable's tone.
  for (const pattern of [/[^\s_#‿+=◦\p{Pd}]+/gu, /[^\s_+\p{Pd}\p{N}˥-˩]+[\p{N}˥-˩]*/gu]) {
    const pieces = [...text.matchAll(pattern)]
    const piece = pieces[morpheme]
    if (piece && pieces.length === parts.length) return marked(piece.index, piece[0].length)
  }
  if (text === parts.join('')) return marked(parts.slice(0, morpheme).join('').length, part.length)
  return [text, ' (', bold(part), ')']
}
