import { characters, withoutInvisible } from '../phonology/ipa.ts'

const ignored = new RegExp(`[\\p{M}\\p{Lm}\\s*${characters.modifierSigns}${characters.apostrophes}]`, 'gu')

/**
 * Reduces text to what a search compares, so that `tsa` finds `*T͡sʰ ãː`. Case, diacritics, modifier letters, length,
 * asterisks and spaces are dropped, and the IPA's `ɡ` is the keyboard's `g`. Distinct letters stay distinct.
 */
export function fold(text: string): string {
  return withoutInvisible(text)
    .toLowerCase()
    .normalize('NFD')
    .replace(ignored, '')
    .replaceAll('ɡ', 'g')
    .replaceAll('ς', 'σ')
}
