// What a word has besides its root, told apart into affixes.
import type { Span } from '../cognates/wordlist.ts'
import { covers } from '../lexicon/extent.ts'
import { type Affix, affixKey, type AffixKind } from './affixes.ts'
import { range, type SoundRow, spansOfSounds } from './words.ts'

/** An affix in a word, with the sounds that it runs from and up to. */
export interface Leftover extends Affix {
  start: number
  end: number
}

/** Whether a stretch repeats the start or the end of the root, perhaps with a vowel to link them: pat-a-pat. */
function isCopy({ plain, shape }: SoundRow, [start, end]: Span, root: readonly number[]): boolean {
  const repeats = (from: number, to: number): boolean =>
    to - from >= 2 &&
    [root.slice(0, to - from), root.slice(from - to)].some((edge) => {
      const changed = edge.flatMap((sound, at) =>
        plain[sound] === plain[from + at] ? [] : shape[sound]! + shape[from + at]!,
      )
      // A long copy may have another vowel: yali-yeli.
      const mayVary = to - from > 3 || shape.slice(from, to) === 'CVC'
      return edge.length === to - from && (changed.length === 0 || (mayVary && changed.join() === 'VV'))
    })
  return (
    repeats(start, end) ||
    (end - start > 2 &&
      ((shape[start] === 'V' && repeats(start + 1, end)) ||
        (shape[end - 1] === 'V' && repeats(start, end - 1))))
  )
}

/** A stretch outside the root, cut at its marks. A listed affix is also cut from another, or from a copy of the root. */
export function leftoversIn(
  row: SoundRow,
  [start, end]: Span,
  root: readonly number[],
  isListed: (key: string) => boolean,
): Leftover[] {
  const kind: AffixKind = end <= root[0]! ? 'prefix' : start > root.at(-1)! ? 'suffix' : 'infix'
  const listed = (from: number, to: number): boolean =>
    isListed(affixKey({ kind, segments: row.sounds.slice(from, to) }))
  const parted = (cut: number): Leftover[] => [
    ...leftoversIn(row, [start, cut], root, isListed),
    ...leftoversIn(row, [cut, end], root, isListed),
  ]
  const whole = { kind, segments: row.sounds.slice(start, end), start, end }
  if (listed(start, end)) return [whole]
  const mark = row.marks.find((cut) => start < cut && cut < end)
  if (mark) return parted(mark)
  if (isCopy(row, [start, end], root)) return [{ kind: 'reduplication', segments: [], start, end }]
  const isKnown = (from: number, to: number): boolean => listed(from, to) || isCopy(row, [from, to], root)
  for (let cut = start + 1; cut < end; cut++)
    if (kind === 'prefix' ? listed(start, cut) && isKnown(cut, end) : listed(cut, end) && isKnown(start, cut))
      return parted(cut)
  return [whole]
}

/** The stretches of a word that its root leaves. */
export function stretchesBeside({ sounds }: SoundRow, root: readonly number[]): Span[] {
  return [...root, sounds.length]
    .map((next, at): Span => [(root[at - 1] ?? -1) + 1, next])
    .filter(([start, end]) => start < end)
}

/** `root` has the numbers of the cognate sounds, in order. */
export function leftoversOf(
  row: SoundRow,
  root: readonly number[],
  isListed: (key: string) => boolean,
): Leftover[] {
  if (root.length === 0) return []
  return stretchesBeside(row, root).flatMap((stretch) => leftoversIn(row, stretch, root, isListed))
}

export function rootIn({ places }: SoundRow, spans: readonly Span[]): number[] {
  return places.flatMap((place, sound) => (covers(spans, place) ? sound : []))
}

/**
 * A cognate part that was `stripped` of some affixes, with those given back that do not `stay` off. What lies beyond
 * one that stays, stays with it. Null is the whole form.
 */
export function givenBack(
  row: SoundRow,
  spans: readonly Span[],
  stripped: readonly string[],
  stay: readonly string[],
): Span[] | null {
  const root = rootIn(row, spans)
  const off = leftoversOf(row, root, (key) => stripped.includes(key))
    .filter((leftover) => stay.includes(affixKey(leftover)))
    .map(({ start, end }): Span => [
      end <= root[0]! ? 0 : start,
      start > root.at(-1)! ? row.sounds.length : end,
    ])
  const kept = range(0, row.sounds.length).filter((at) => !covers(off, at))
  return off.length > 0 ? spansOfSounds(row, kept) : null
}
