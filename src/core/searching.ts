import type { Word } from './cognates.ts'
import { fold } from './folding.ts'
import { analysed, readTyped } from './segments.ts'

/** `loose` ignores case, diacritics and spaces, and `exact` only case. `segments` matches whole segments. */
export const matchings = ['loose', 'exact', 'segments'] as const
export type Matching = (typeof matchings)[number]

/** Stands between texts that are searched as one. It is a noncharacter, which folding leaves alone. */
export const textSeparator = '\uFFFF'

/** With a space on both sides of every sound, so that part of a segment never matches. */
function spaced(word: Word): string {
  return ` ${word
    .map((token) => (token === '_' ? '#' : analysed(token)))
    .filter((sound) => sound !== '')
    .join(' ')
    .normalize()} `
}

/** What a search looks through in each way of matching. A search matches if one of its `needles` is in there. */
export function haystacks(text: string, segments: Word): Record<Matching, string> {
  // The diacritics follow once more on their own, where a search for one alone can find them.
  const marks = text.normalize('NFD').match(/\p{M}/gu) ?? []
  return {
    loose: fold(text),
    exact: [text.toLowerCase().normalize(), ...marks].join(textSeparator),
    segments: spaced(['#', ...segments, '#']),
  }
}

/**
 * What to look for, and in which haystack; nothing for a blank search. Among segments, `#` is the edge of a word,
 * and `ts` stands for both the affricate and the cluster. A loose search for a diacritic alone is taken exactly.
 */
export function needles(search: string, matching: Matching): { matching: Matching; needles: string[] } {
  const text = search.trim().replace(/^\*\s*/, '')
  if (text === '') return { matching, needles: [] }
  if (matching === 'segments') {
    const readings = [true, false].map((asOne) =>
      text.split(/\s+|(#)/).flatMap((piece = '') => (piece === '#' ? piece : readTyped(piece, asOne))),
    )
    return { matching, needles: readings.map(spaced) }
  }
  if (matching === 'loose' && fold(text) !== '') return { matching, needles: [fold(text)] }
  return { matching: 'exact', needles: [text.toLowerCase().normalize()] }
}
