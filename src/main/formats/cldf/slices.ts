import type { Word } from '../../../core/lexicon/cognates.ts'
import { isBoundary, morphemes, syllableBreak } from '../../../core/phonology/segments.ts'
import { alignmentFits } from '../wordlist.ts'

/** What a Segment_Slice counts. CLDF's documents and tools disagree. */
export type SliceUnit = 'segments' | 'morphemes'

/** The first and last position of each morpheme among a word's segments, from 1. */
function spans(word: Word): [first: number, last: number][] {
  const found: [number, number][] = []
  let current: [number, number] | null = null
  for (const [at, token] of word.entries()) {
    if (token === syllableBreak) continue
    if (isBoundary(token)) current = null
    else if (current) current[1] = at + 1
    else found.push((current = [at + 1, at + 1]))
  }
  return found
}

/** The slice, in segments, of one morpheme of a word. */
export function formatSlice(word: Word, morpheme: number): string {
  return spans(word)[morpheme]?.join(':') ?? ''
}

/** The morphemes, from 0, that a slice such as `1:3` or `1 3:4` covers; null unless it covers whole ones. */
export function readSlice(slice: string, word: Word, unit: SliceUnit): number[] | null {
  const units: [number, number][] =
    unit === 'segments' ? spans(word) : morphemes(word).map((_, at) => [at + 1, at + 1])
  const ranges = slice.split(/[\s,;]+/).map((range) => range.split(':').map(Number))
  const covers = (position: number): boolean =>
    ranges.some(([first = NaN, last = first]) => first <= position && position <= last)
  if (
    ranges
      .flat()
      .some((position) => !(position >= 1 && position <= (unit === 'segments' ? word.length : units.length)))
  )
    return null
  const covered: number[] = []
  for (const [morpheme, [first, last]] of units.entries()) {
    const positions = Array.from({ length: last - first + 1 }, (_, offset) => first + offset)
    if (positions.every(covers)) covered.push(morpheme)
    else if (positions.some(covers)) return null
  }
  return covered.length > 0 ? covered : null
}

/** The unit under which more slices fit their forms' boundaries and alignments; `usual` if neither does better. */
export function chooseUnit(
  slices: readonly { slice: string; word: Word; alignment?: Word }[],
  usual: SliceUnit,
): SliceUnit {
  const fitting = (unit: SliceUnit): number =>
    slices.filter(({ slice, word, alignment }) => {
      const covered = readSlice(slice, word, unit)?.flatMap((morpheme) => morphemes(word)[morpheme]!)
      return covered && (!alignment || alignmentFits(alignment, covered))
    }).length
  const other = usual === 'segments' ? 'morphemes' : 'segments'
  return fitting(other) > fitting(usual) ? other : usual
}
