import { morphemes, segment, spell } from '../phonology/segments.ts'
import type { Word } from './cognates.ts'
import { unlikeness } from './corrections.ts'
import { covers, type Extent, spansOf } from './extent.ts'
import { stretchesOf } from './respelling.ts'

export interface Piece {
  text: string
  isCognate: boolean
}

/** Many sources show no boundary but a syllable's tone. */
const typedMorphemes = [/[^\s_#‿+=◦\p{Pd}]+/gu, /[^\s_+\p{Pd}\p{N}˥-˩]+[\p{N}˥-˩]*/gu]

/** `text`, the spelling of `segments`, cut where its cognate part begins and ends. Null if it does not show that. */
export function highlighted(text: string, segments: Word, extent: Extent): Piece[] | null {
  const spans = spansOf(segments, extent)
  if (!spans?.length) return null
  for (const pattern of typeof extent.morpheme === 'number' ? typedMorphemes : []) {
    const found = [...text.matchAll(pattern)]
    if (found.length !== morphemes(segments).length) continue
    const { index, 0: part } = found[extent.morpheme!]!
    return [text.slice(0, index), part, text.slice(index + part.length)].flatMap((text, at) =>
      text === '' ? [] : { text, isCognate: at === 1 },
    )
  }
  if (unlikeness(segment(text), [spell(segments)]) >= 0.5) return null
  const pieces: Piece[] = []
  let at = 0
  for (const stretch of stretchesOf(text, segments)) {
    const own = new Set(stretch.segments.map(() => covers(spans, at++)))
    if (own.size > 1) return null
    if (stretch.text === '') continue
    // A space between two segments of the part belongs to it.
    const isCognate = own.size > 0 ? own.has(true) : spans.some(([start, end]) => start < at && at < end)
    const last = pieces.at(-1)
    if (last?.isCognate === isCognate) last.text += stretch.text
    else pieces.push({ text: stretch.text, isCognate })
  }
  return pieces.some(({ isCognate }) => isCognate) ? pieces : null
}
