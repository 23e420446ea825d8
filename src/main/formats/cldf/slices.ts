import type { Span } from '../../../core/cognates/wordlist.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import {
  type Extent,
  extentOf,
  morphemeSpans,
  parseSlice,
  spansOf,
  tokensCovered,
} from '../../../core/lexicon/extent.ts'
import { alignmentFits } from '../wordlist.ts'

/** What a Segment_Slice counts. CLDF's documents and tools disagree. */
export type SliceUnit = 'segments' | 'morphemes'

/** The part of a word that a slice covers; null if the word has no such part. */
export function readSlice(slice: string, word: Word, unit: SliceUnit): Required<Extent> | null {
  const parts = morphemeSpans(word)
  const spans = parseSlice(slice, unit === 'segments' ? word.length : parts.length)
  return spans && extentOf(word, unit === 'segments' ? spans : spans.flatMap((span) => parts.slice(...span)))
}

function cutsMorpheme(word: Word, extent: Extent): boolean {
  const parts = morphemeSpans(word)
  const isAtEdges = (span: Span): boolean =>
    [0, 1].every((edge) => parts.some((part) => part[edge] === span[edge]))
  return !(spansOf(word, extent) ?? []).every(isAtEdges)
}

/** The first of the `units` under which the slices fit their forms' alignments and boundaries best. */
export function chooseUnit(
  slices: readonly { slice: string; word: Word; alignment?: Word }[],
  units: readonly SliceUnit[],
): SliceUnit {
  function score(unit: SliceUnit): number {
    let sum = 0
    for (const { slice, word, alignment } of slices) {
      const extent = readSlice(slice, word, unit)
      if (!extent) continue
      if (alignment) sum += alignmentFits(alignment, tokensCovered(word, extent)) ? 2 : 0
      else sum += cutsMorpheme(word, extent) ? 1 : 2
    }
    return sum
  }
  return units.reduce((best, unit) => (score(unit) > score(best) ? unit : best))
}
