// The text `*(s)ka` has the segments `s k a`, and `*l[iu]ku` has `l i u k u`. What the brackets say is read from the text
// whenever it is needed, so it goes wherever the text goes.
import { optionsOf, tokenFor } from '../phonology/alternatives.ts'
import { kindOf } from '../phonology/ipa.ts'
import { analysed, isBoundary, segment } from '../phonology/segments.ts'
import type { Word } from './cognates.ts'
import { anchored, spansOf } from './extent.ts'

/** A form as it is stored. */
export interface Bracketed {
  text?: string
  segments: Word
}

/** The segments from `start` up to `end` fill one place, which has these options. */
export interface OpenPlace {
  start: number
  end: number
  options: Word[]
}

const brackets = /\((?:[^()[\],/|]+|\[[^()[\]]+\])\)|\[[^()[\],/|]+\]/gu
const modifiers = /^\(([\p{Lm}\p{M}:]+)\)$/u

function optionsIn(written: string, sounds: Word): Word[] {
  const modifier = modifiers.exec(written)?.[1]
  if (modifier) {
    const plain = sounds[0]!
      .normalize('NFD')
      .replace(modifier === ':' ? /[:ː]/ : modifier, '')
      .normalize()
    return plain === sounds[0] ? [] : [sounds, [plain]]
  }
  if (written.startsWith('(') || written.includes('Ø'))
    return [...(sounds.length > 1 ? [sounds] : optionsOf(sounds[0]!)), []]
  // `[ae]` is one vowel or the other, but `[ka]` is only set off.
  // A `y` may be either.
  const kinds = new Set(sounds.flatMap((sound) => (sound === 'y' ? [] : kindOf(sound) === 'vowel')))
  const areRivals = sounds.length <= 3 && !sounds.some(isBoundary) && kinds.size < 2
  return areRivals ? sounds.map((sound) => [sound]) : []
}

/** The places that a form leaves open, by brackets in its text or in a segment. */
export function openPlaces({ text = '', segments }: Bracketed): OpenPlace[] {
  const places: OpenPlace[] = []
  const isFree = (start: number, end: number): boolean =>
    places.every((place) => place.end <= start || end <= place.start)
  const isSpaced = text.replace(/^\*\s*/, '') === segments.join(' ')
  for (const { 0: written, index } of isSpaced ? [] : text.matchAll(brackets)) {
    const [whole, upTo] = [segment(text), segment(text.slice(0, index + written.length)).length]
    const spans = anchored(whole, [[upTo - segment(written).length, upTo]])
    const [[start, end] = [0, 0]] = spansOf(segments, { spans })!
    if (start === end || (end - start === segments.length && !modifiers.test(written)) || !isFree(start, end))
      continue
    const options = optionsIn(written, segments.slice(start, end).map(analysed))
    if (options.length > 1) places.push({ start, end, options })
  }
  segments.forEach((token, start) => {
    const options = optionsOf(token)
    if (options.length > 1 && isFree(start, start + 1)) places.push({ start, end: start + 1, options })
  })
  return places
}

/** A form's segments, with a token at the start of each open place, and nothing in the rest of it. */
export function withOpenPlaces(form: Bracketed): Word {
  const tokens = [...form.segments]
  for (const { start, end, options } of openPlaces(form)) {
    // A token that says it all stays as it was written.
    if (end > start + 1 || optionsOf(tokens[start]!).length !== options.length)
      tokens.fill('', start, end)[start] = tokenFor(options)
  }
  return tokens
}
