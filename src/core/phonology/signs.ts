import type { Conventions } from '../lexicon/conventions.ts'

const special = /[<⟨…Ø?|•·∙‧ꞏ0-9₀-₉⁰¹²³⁴-⁹\p{sc=Cyrillic}]/u

/** The letters stand in the Leipzig rules' angle brackets, and the root goes on after them. */
const infix = /(?<!<)<\p{L}[\p{L}\p{M}]{0,5}>(?=\p{L})|⟨\p{L}[\p{L}\p{M}]{0,5}⟩(?=\p{L})/gu
/** A bar in brackets stands between rival sounds. */
const bar = /\|\|?(?![^()[\]{}]{1,13}[)\]}])/g
const raisedDot = /(?<=[\p{L}\p{M}])[•·∙‧ꞏ]/gu
const subscriptIndex = /(?<=[\p{L}\p{M})\]]-?)(?!(?<=[hH])[₁-₄])[₀-₉](?=-?(?:\s|$))/gu
const anyIndex = /(?<=[\p{L}\p{M})\]]-?)[0-9₀-₉⁰¹²³⁴-⁹]+(?=-?(?:\s|$))/gu

const cyrillic = /\p{sc=Cyrillic}/gu
/** The yers are letters of Slavists' Latin spelling. */
const latinTwins = new Map(
  [...'\u04D9\u0430\u0435\u043E\u0440\u0441\u0445\u0443\u0456\u0458\u0455\u04BB\u04D5\u0451\u0457ъь'].map(
    (letter, at) => [letter, 'əaeopcxyijshæëïъь'[at]!],
  ),
)

/** `h2` is a laryngeal and `7` a glottal stop. Any other digit gets a ring, so that nothing takes it for a tone. */
function soundOfDigit(digit: string, previous: string): string {
  if (/^[hH][1-4]$/.test(previous + digit)) return '₀₁₂₃₄'[Number(digit)]!
  return '⓪①②③④⑤⑥ʔ⑧⑨'[Number(digit)]!
}

/**
 * Rewrites a form in the signs that segmentation knows, and leaves out what is no part of its root's sounds: an infix,
 * a homonym's index, and the dots of an incomplete form. A sign that `isRuled` is left to an orthography profile.
 */
export function inUsualSigns(
  text: string,
  { digits, questionMark, bars, dots, notation }: Conventions = {},
  isRuled: (sign: string) => boolean = () => false,
): string {
  if (notation === 'plain' || !special.test(text)) return text
  let result = text
  function rewrite(pattern: RegExp, by: (found: string, previous: string) => string): void {
    result = result.replace(pattern, (found: string, at: number, whole: string) =>
      isRuled(found[0]!) ? found : by(found, whole[at - 1] ?? ''),
    )
  }
  rewrite(infix, () => '')
  // In `[wØ]`, the sound may be absent.
  rewrite(/(?<=\[\p{L}[\p{L}\p{M}]{0,3})Ø(?=\])|(?<=\[)Ø(?=\p{L}[\p{L}\p{M}]{0,3}\])/gu, () => '')
  rewrite(/…/g, () => '')
  rewrite(bar, (found) => (bars !== 'click' ? '-' : found === '|' ? 'ǀ' : 'ǁ'))
  rewrite(raisedDot, () => (dots === 'boundary' ? '-' : 'ː'))
  if (questionMark === 'glottal') rewrite(/\?/g, () => 'ʔ')
  if (questionMark === 'doubt') rewrite(/(?<=[\p{L}\p{M}])\?(?=\p{L})/gu, () => '')
  rewrite(digits === 'index' ? anyIndex : subscriptIndex, () => '')
  if (digits === 'sound') rewrite(/[0-9]/g, soundOfDigit)
  if (result.match(cyrillic)?.every((letter) => latinTwins.has(letter)) && /\p{sc=Latin}/u.test(result))
    rewrite(cyrillic, (letter) => latinTwins.get(letter)!)
  return result
}

const ligatures: Record<string, string> = {
  ʦ: 'ts',
  ʣ: 'dz',
  ʧ: 'tʃ',
  ʤ: 'dʒ',
  ʨ: 'tɕ',
  ʥ: 'dʑ',
  ꭧ: 'tʂ',
  ꭦ: 'dʐ',
}
const ligature = new RegExp(`[${Object.keys(ligatures).join('')}]`)

/** A segment with the two letters of an affricate in place of their withdrawn ligature. */
export function withoutLigatures(segment: string): string {
  return ligature.test(segment) ? [...segment].map((letter) => ligatures[letter] ?? letter).join('') : segment
}

/** Whether a form is known only in part, as `*dus...` is. */
export function isIncomplete(text: string): boolean {
  return text.includes('…') || text.includes('...')
}
