import { characters } from '../phonology/ipa.ts'

/**
 * The kinds of prosodic mark, one bit each. A mark is a segment of its own, or is carried by a sound as in `í`.
 * A pattern sees the kinds that it names, and passes over the others.
 */
export const tiers = { tone: 1, stress: 2, accent: 4, syllable: 8 } as const
export type Tiers = number

const signs = new Map<Tiers, RegExp>([
  [tiers.tone, new RegExp(`[${characters.toneLetters}${characters.superscriptDigits}⁻]`, 'gu')],
  [tiers.stress, /[ˈˌ]/gu],
  // The macron is left out, since it more often stands for length.
  [tiers.accent, /[\u0300-\u0302\u030B\u030C\u030F\u1DC4-\u1DC9]/gu],
])

/** The kinds of mark in decomposed text. */
export function tiersIn(text: string): Tiers {
  return signs.entries().reduce((found, [tier, sign]) => (text.match(sign) ? found | tier : found), 0)
}

/** Decomposed text without these kinds of mark. */
export function withoutMarks(text: string, dropped: Tiers): string {
  return signs
    .entries()
    .reduce((rest, [tier, sign]) => (tier & dropped ? rest.replace(sign, '') : rest), text)
}

/** Gives a sound those marks of `source` that are of these kinds. Both are decomposed. */
export function withMarksOf(source: string, kinds: Tiers, sound: string): string {
  const marks = (tier: Tiers): string => (tier & kinds ? (source.match(signs.get(tier)!) ?? []).join('') : '')
  const accented = sound.replace(/[^\P{L}\p{Lm}]\p{M}*/u, `$&${marks(tiers.accent)}`)
  return marks(tiers.stress) + accented + marks(tiers.tone)
}

/** Adds diacritics to a sound. A combining one goes on the letter, before a sign such as that for length. */
export function withDiacritics(sound: string, added: string): string {
  const [combining] = /^\p{M}*/u.exec(added)!
  return sound.replace(/\p{Lm}*$/u, `${combining}$&`) + added.slice(combining.length)
}
