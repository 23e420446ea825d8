import { isDeclaredTone } from '../tones/declared.ts'

/** Classes of characters, each written as the inside of a regular expression's brackets, for NFD text. */
export const characters = {
  vowels: 'aeiouyæɐɑɒəǝɘɚɛɜɝɞɔɤɨɩɪɯɵɶɷøœʉʊʌʏɿʅʮʯᴀᴇᵻᵿıъьAEIOUVƏƐƆαεηιουωаеиоуыэюя',
  glides: 'jwɥɰ',
  toneLetters: '˥-˩\\uA700-\\uA716',
  superscriptDigits: '⁰¹²³⁴-⁹',
  toneCategories: '平上去入',
  /** Stress, upstep and downstep, which belong to the syllable and not to one sound. */
  accents: 'ˈˌꜛꜜ',
  ties: '\\u035C\\u0361',
  apostrophes: "'’‘ʼʻ",
  nasalOnsets: 'ᵐᶬⁿᶯᶮᵑᶰ',
  /** Length marks, subscripts and other signs that modify a sound although Unicode does not call them letters. */
  modifierSigns: ':·₀-₉˔-˗˞˭˳⁽⁾',
} as const

const { vowels, glides, toneLetters, superscriptDigits, toneCategories, accents } = characters

export type SoundKind = 'vowel' | 'glide' | 'consonant' | 'tone' | 'other'

const toneStart = new RegExp(`^[${toneLetters}${superscriptDigits}${toneCategories}${accents}0-9]`, 'u')
const baseLetter = /[^\P{L}\p{Lm}]/u
const vowel = new RegExp(`[${vowels}]`, 'u')
const glide = new RegExp(`[${glides}]`, 'u')

/** The first full letter of a segment, without its diacritics: `ᵐb` gives `b`. Empty if it has none. */
export function baseOf(sound: string): string {
  return baseLetter.exec(sound.normalize('NFD'))?.[0] ?? ''
}

/** The broad kind of a segment. Stress and the declared tones count as tones, and a diphthong as a vowel. */
export function kindOf(sound: string): SoundKind {
  if (isDeclaredTone(sound)) return 'tone'
  const base = baseOf(sound)
  if (toneStart.test(sound) && (base === '' || toneCategories.includes(base))) return 'tone'
  if (base === '') return 'other'
  if (vowel.test(base)) return 'vowel'
  return glide.test(base) ? 'glide' : 'consonant'
}

const invisible = /[\p{Default_Ignorable_Code_Point}\u00A0\u2007\u202F]|[^\P{Cc}\s]/gu

/** Removes what cannot be seen: zero-width and control characters, and no-break spaces. */
export function withoutInvisible(text: string): string {
  return text.replace(invisible, '')
}

/** The distinct characters that `withoutInvisible` removes from a text. */
export function invisibleIn(text: string): string[] {
  return [...new Set(text.match(invisible))]
}

/** Names a character in the Unicode manner, as in `U+0361`. */
export function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`
}
