import type { Span } from '../cognates/wordlist.ts'
import type { Word } from '../lexicon/cognates.ts'
import { anchored, morphemeSpans, spansOf, spansWhere } from '../lexicon/extent.ts'
import { analysed, isBoundary, segment, syllableBreak } from '../phonology/segments.ts'
import { soundOf } from '../phonology/sound-classes.ts'

/** A form as a row of sounds. A cut is known by the number of sounds before it. */
export interface SoundRow {
  segments: Word
  sounds: Word
  /** Where each sound is among the segments. */
  places: readonly number[]
  /** C, V or T for each sound: a consonant or glide, a vowel, or a tone. */
  shape: string
  /** Each sound without its length and diacritics. */
  plain: Word
  /** The cuts that the segments or the text mark with a boundary, in order. */
  marks: readonly number[]
}

const typedBoundary = /[\p{L}\p{M}\p{N}'’][)\]]?[\p{Pd}+=<>][([]?[\p{L}'‘’]/u
const punctuation = /^[^\p{L}\p{M}\p{N}\p{Sk}'’‘?]+$/u

/** Where the text has a hyphen or the like, which a source's segments often leave out. */
function typedStarts(text: string, segments: Word): number[] {
  if (!typedBoundary.test(text)) return []
  const typed = segment(text)
  return morphemeSpans(typed).flatMap(
    (span) => spansOf(segments, { spans: anchored(typed, [span]) })?.[0]?.[0] ?? [],
  )
}

export function soundRowOf({ text, segments }: { text: string; segments: Word }): SoundRow {
  const isBreak = (token: string): boolean => isBoundary(token) || punctuation.test(token)
  const places = segments.flatMap((token, at) => (isBreak(token) || analysed(token) === '' ? [] : at))
  const sounds = places.map((at) => analysed(segments[at]!))
  const classed = sounds.map(soundOf)
  const starts = typedStarts(text, segments).slice(1)
  const isMarked = (cut: number): boolean =>
    starts.includes(places[cut]!) ||
    segments.slice(places[cut - 1], places[cut]).some((token) => token !== syllableBreak && isBreak(token))
  return {
    segments,
    sounds,
    places,
    shape: classed.map(({ kind }) => (kind === 'vowel' ? 'V' : kind === 'tone' ? 'T' : 'C')).join(''),
    plain: classed.map(({ letters, segment }) => letters.replace(/^(.)\1$/u, '$1') || segment),
    marks: [...sounds.keys()].filter((cut) => cut > 0 && isMarked(cut)),
  }
}

/** The sounds that are cognate, by their numbers in a row, as spans of its segments. */
export function spansOfSounds({ segments, places }: SoundRow, root: readonly number[]): Span[] {
  const isIn = new Set(root.map((sound) => places[sound]!))
  // What is no sound goes with the sounds on both sides of it.
  const isBetween = (at: number): boolean =>
    !places.includes(at) &&
    isIn.has(places.findLast((place) => place < at) ?? -1) &&
    isIn.has(places.find((place) => place > at) ?? -1)
  return spansWhere(segments, (at) => isIn.has(at) || isBetween(at))
}

export const range = (start: number, end: number): number[] =>
  Array.from({ length: end - start }, (_, at) => start + at)
