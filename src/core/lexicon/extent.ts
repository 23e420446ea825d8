// How much of a form is cognate with its set.
import { align, type EditCosts } from '../alignment/pairwise.ts'
import type { Span } from '../cognates/wordlist.ts'
import { analysed, isBoundary, morphemes, spell, syllableBreak } from '../phonology/segments.ts'
import { soundSimilarity } from '../phonology/sound-classes.ts'
import type { Word } from './cognates.ts'

/**
 * A cognate part as a membership has it: the whole form, unless one of these is given. Either holds in every
 * transcription of the form, and means something only through `spansOf` or `tokensCovered`.
 */
export interface Extent {
  /** A part that is exactly one typed morpheme, from 0. */
  morpheme?: number | null
  /** Any other part, with the segments that it was chosen in: `0-1 3-7|s u m u l a t`. */
  spans?: string | null
}

/** An extent at a node, where the set's kept alignment may set some of its segments aside. */
export interface Coverage extends Extent {
  /** Their places among the form's segments. It is worked out from the alignment, and never stored. */
  aside?: readonly number[]
}

export const wholeForm: Required<Extent> = { morpheme: null, spans: null }

export const isPartial = ({ morpheme, spans }: Extent): boolean => (morpheme ?? spans ?? null) !== null

export const sameExtent = (one: Extent, other: Extent): boolean =>
  (one.morpheme ?? one.spans ?? null) === (other.morpheme ?? other.spans ?? null)

export const covers = (spans: readonly Span[], at: number): boolean =>
  spans.some(([start, end]) => start <= at && at < end)

/** The fewest spans that have just these sounds. Each begins and ends with a sound. */
export function spansWhere(segments: Word, isCovered: (at: number) => boolean): Span[] {
  const spans: [number, number][] = []
  let isOpen = false
  for (const [at, segment] of segments.entries()) {
    if (isBoundary(segment)) continue
    if (!isCovered(at)) isOpen = false
    else if (isOpen) spans.at(-1)![1] = at + 1
    else isOpen = spans.push([at, at + 1]) > 0
  }
  return spans
}

/** Where each of a word's `morphemes` is. */
export function morphemeSpans(segments: Word): Span[] {
  const spans: [number, number][] = []
  let isOpen = false
  for (const [at, segment] of segments.entries()) {
    if (isBoundary(segment)) isOpen &&= segment === syllableBreak
    else if (isOpen) spans.at(-1)![1] = at + 1
    else isOpen = spans.push([at, at + 1]) > 0
  }
  return spans
}

const written = (spans: readonly Span[]): string => spans.map((span) => span.join('-')).join(' ')

/** Spans of these segments, as an extent has them. */
export const anchored = (segments: Word, spans: readonly Span[]): string =>
  `${written(spans)}|${segments.join(' ')}`

/** The extent of some of a form's segments. Null if they have none of its sounds. */
export function extentOf(segments: Word, chosen: readonly Span[] | null): Required<Extent> | null {
  if (chosen === null) return wholeForm
  const tidy = spansWhere(segments, (at) => covers(chosen, at))
  const spans = written(tidy)
  if (spans === '') return null
  if (spans === written(spansWhere(segments, () => true))) return wholeForm
  const morpheme = morphemeSpans(segments).findIndex((span) => written([span]) === spans)
  return morpheme < 0 ? { morpheme: null, spans: anchored(segments, tidy) } : { morpheme, spans: null }
}

/** The segments that an extent's `spans` were chosen in. */
export const anchorOf = (spans: string): Word => spans.slice(spans.indexOf('|') + 1).split(' ')

/** The spans of a form's segments that are cognate. Null for the whole form, and empty for a part that is gone. */
export function spansOf(segments: Word, { morpheme, spans }: Extent): readonly Span[] | null {
  if (typeof morpheme === 'number') return morphemeSpans(segments).slice(morpheme, morpheme + 1)
  if (!spans) return null
  const [ranges = ''] = spans.split('|', 1)
  const chosen = ranges.split(' ').map((range) => range.split('-').map(Number) as [number, number])
  return spans === `${ranges}|${segments.join(' ')}` ? chosen : carried(chosen, anchorOf(spans), segments)
}

/** As `spansOf`, without what is set aside. */
export function cognateSpans(segments: Word, coverage: Coverage): readonly Span[] | null {
  const [spans, { aside }] = [spansOf(segments, coverage), coverage]
  if (!aside?.length) return spans
  return spansWhere(segments, (at) => (!spans || covers(spans, at)) && !aside.includes(at))
}

/** The extent that is left of a coverage. Null if all of it is set aside. */
export function narrowed(segments: Word, coverage: Coverage): Extent | null {
  return coverage.aside?.length ? extentOf(segments, cognateSpans(segments, coverage)) : coverage
}

/** An extent as a file with only these segments has it. One that is gone from them stays as it is. */
export function restated(segments: Word, { morpheme, spans }: Extent): { morpheme?: number; spans?: string } {
  const own = (spans && extentOf(segments, spansOf(segments, { spans }))) || { morpheme, spans }
  return typeof own.morpheme === 'number' ? { morpheme: own.morpheme } : own.spans ? { spans: own.spans } : {}
}

/** Spans as CLDF's Segment_Slice writes them, counting from 1: `1:1 4:7`. */
export const formatSlice = (spans: readonly Span[]): string =>
  spans.map(([start, end]) => `${start + 1}:${end}`).join(' ')

/** The spans of a slice such as `1:3` or `1 3:4`; null if it is none, or reaches beyond `length`. */
export function parseSlice(slice: string, length: number): Span[] | null {
  const spans = slice.split(/[\s,;]+/).map((range): Span => {
    const [first = NaN, last = first] = range.split(':').map(Number)
    return [first - 1, last]
  })
  const isValid = ([start, end]: Span): boolean =>
    Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= length
  return spans.every(isValid) ? spans : null
}

interface Placed {
  sound: string
  at: number
}

const carryingCosts: EditCosts<Placed> = {
  gap: () => 1,
  substitution: (left, right) =>
    left.sound === right.sound ? 0 : 1.9 - 1.4 * soundSimilarity(left.sound, right.sound),
}

/** Each span becomes what lies between the sounds that its first and last are aligned with. */
function carried(spans: readonly Span[], from: Word, to: Word): Span[] {
  const soundsOf = (word: Word): Placed[] =>
    word.flatMap((token, at) => (isBoundary(token) ? [] : { sound: analysed(token) || token, at }))
  const columns = align(soundsOf(from), soundsOf(to), carryingCosts)
  const heirs = spans.flatMap((span): Span[] => {
    const places = columns.flatMap(([old, heir]) => (old && heir && covers([span], old.at) ? heir.at : []))
    return places.length > 0 ? [[places[0]!, places.at(-1)! + 1]] : []
  })
  return spansWhere(to, (at) => covers(heirs, at))
}

/** The cognate segments as the form has them. */
export function tokensCovered(segments: Word, extent: Extent): Word {
  if (typeof extent.morpheme === 'number') return morphemes(segments)[extent.morpheme] ?? []
  const spans = spansOf(segments, extent)
  return spans ? segments.filter((token, at) => covers(spans, at) && token !== syllableBreak) : segments
}

/** A cognate part as running text, with … for what comes between its spans. */
export function spellPart(segments: Word, extent: Extent): string {
  return (spansOf(segments, extent) ?? [[0, segments.length]])
    .map((span) => spell(segments.slice(...span)))
    .join('…')
}
