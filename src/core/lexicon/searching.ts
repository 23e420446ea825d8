import { fold } from './folding.ts'

/** `loose` ignores case, diacritics and spaces, and `exact` only case. `segments` takes the notation of sound laws. */
export const matchings = ['loose', 'exact', 'segments'] as const
export type TextMatching = Exclude<(typeof matchings)[number], 'segments'>

/** Stands between texts that are searched as one. It is a noncharacter, which folding leaves alone. */
export const textSeparator = '\uFFFF'

/** What a search looks through in each way of matching text. It matches if its `needle` is in there. */
export function haystacks(text: string): Record<TextMatching, string> {
  // The diacritics follow once more on their own, where a search for one alone can find them.
  const marks = text.normalize('NFD').match(/\p{M}/gu) ?? []
  return { loose: fold(text), exact: [text.toLowerCase().normalize(), ...marks].join(textSeparator) }
}

/** What to look for, and in which haystack. A loose search for a diacritic alone is taken exactly. */
export function needleFor(
  search: string,
  matching: TextMatching,
): { matching: TextMatching; needle: string } {
  const text = search.trim().replace(/^\*\s*/, '')
  if (matching === 'loose' && fold(text) !== '') return { matching, needle: fold(text) }
  return { matching: 'exact', needle: text.toLowerCase().normalize() }
}

export function isBlank(search: string): boolean {
  return /^\s*\*?\s*$/.test(search)
}
