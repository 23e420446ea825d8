import type { Word } from '../lexicon/cognates.ts'
import type { Conventions } from '../lexicon/conventions.ts'
import { characters, codePointOf, invisibleIn, kindOf, withoutInvisible } from './ipa.ts'
import { inUsualSigns, withoutLigatures } from './signs.ts'

const { vowels, toneLetters, superscriptDigits, toneCategories, accents } = characters
const { ties, apostrophes, nasalOnsets, modifierSigns } = characters

const wordBreaks = '\\s_#‿'
const morphemeBreaks = '\\-‐‑‒–—−+=<>◦←→'
const breaks = `${wordBreaks}${morphemeBreaks}.`
const tones = `${toneLetters}${superscriptDigits}${toneCategories}0-9`

const letter = `[^\\P{L}\\p{Lm}${toneCategories}]`
const consonant = `(?![${vowels}])${letter}`
const modifier = `(?![${accents}${apostrophes}])[\\p{Lm}${modifierSigns}]`
/** A modifier in raised brackets is uncertain, as in g⁽ʷ⁾. */
const uncertain = '⁽\\p{Lm}{1,3}⁾'
const onset = `(?:${uncertain}|(?![ːˑ${modifierSigns}])${modifier}){0,3}`
const attached = `[${ties}]${letter}|\\p{M}`
const consonantTail = `(?:${attached}|[${apostrophes}]|(?!⁽?[${nasalOnsets}]⁾?${consonant})${modifier})*`
// After a vowel, an apostrophe is a glottal stop, and aspiration before a consonant is preaspiration.
const vowelTail = `(?:${attached}|(?!⁽?[${nasalOnsets}ʰ]⁾?${consonant})${modifier})*`
/** A tone may be broken by a glottal stop, or end in one. */
const contour = (levels: string): string => `[${levels}]+(?:[ˀʔ⁻][${levels}]+)*(?:ˀ(?!${letter}))?`

/** The rules of segmentation. At each point of a form, the first that matches takes the next piece. */
const piece = new RegExp(
  [
    `[${breaks}]`,
    // Tones. A sandhi tone stays with its citation tone, as in ²¹⁴⁻³⁵.
    ...[toneLetters, '0-9', superscriptDigits].map((levels) => `${contour(levels)}⁻?`),
    `[${toneCategories}${accents}]`,
    `${onset}[${vowels}]${vowelTail}`,
    // Rival sounds in brackets fill one place, as in [t,d].
    `${onset}[(\\[{][^()\\[\\]{}]{1,24}[)\\]}]${consonantTail}`,
    `${onset}[^\\p{M}\\p{Lm}${modifierSigns}${breaks}${tones}]${consonantTail}`,
    // Marks with nothing to modify.
    '.\\p{M}*',
  ].join('|'),
  'gu',
)

const wordBreak = new RegExp(`^[${wordBreaks}]$`, 'u')
const morphemeBreak = new RegExp(`^[${morphemeBreaks}]$`, 'u')
const notation = /[([{][^()[\]{}\s,/|]{1,6}(?:[,/|] ?[^()[\]{}\s,/|]{1,6}){1,2}[)\]}]|[*†()[\]{}⟨⟩]|^\/|\/$/gu

/** Cuts a form into NFD pieces, dropping asterisks, enclosing slashes and brackets that hold no rival sounds. */
function piecesOf(text: string): string[] {
  const bare = withoutInvisible(text)
    .trim()
    .replace(notation, (found) => (found.length > 1 ? found.replaceAll(' ', '') : ''))
  return bare.normalize('NFD').match(piece) ?? []
}

/** The boundary token that a sign of raw text stands for, or null if it is no boundary. */
export function boundaryFor(sign: string): '+' | '_' | null {
  if (wordBreak.test(sign)) return '_'
  return morphemeBreak.test(sign) ? '+' : null
}

/** Drops boundaries at the edges of a word and makes one of each run, in which a `+` prevails. */
export function tidyBoundaries(word: Word): string[] {
  const tidy: string[] = []
  let pending: string | null = null
  for (const token of word) {
    if (isBoundary(token)) {
      if (pending !== '+') pending = token
      continue
    }
    if (pending !== null && tidy.length > 0) tidy.push(pending)
    pending = null
    tidy.push(token)
  }
  return tidy
}

/** The written units of a raw form, in NFC and in no set order: its sounds, boundary signs and notation. */
export function graphemesOf(text: string): string[] {
  const signs = (text.match(notation) ?? []).filter((found) => found.length === 1)
  return [...piecesOf(text), ...signs]
    .filter((found) => found.trim() !== '')
    .map((found) => found.normalize('NFC'))
}

/**
 * Cuts raw IPA into segments, in NFC. Diacritics, modifier letters, length marks and tied letters stay with their
 * sound; prenasalisation joins the next consonant; a tone or a stress mark is a segment of its own. Morpheme
 * boundaries become `+` and word breaks `_`, never at an edge and never twice in a row. Syllable dots, asterisks
 * and invisible characters give no segment. An optional sound counts as present: `*(s)ka` gives `s k a`.
 */
export function segment(text: string, conventions: Conventions = {}): string[] {
  const pieces = piecesOf(inUsualSigns(text, conventions)).filter((found) => found !== '.')
  const segments = tidyBoundaries(pieces.map((found) => boundaryFor(found) ?? found.normalize('NFC')))
  return conventions.notation === 'plain' ? segments : segments.map(withoutLigatures)
}

const tieAtEdge = new RegExp(`^\\p{M}*?([${ties}])|([${ties}])$`, 'u')
const loneMark = new RegExp(`^(?![${accents}${apostrophes}])[\\p{M}\\p{Lm}${modifierSigns}]\\p{M}*$`, 'u')
const punctuation = /^[,;/\\"“”?@&%$^~\uFFFD]/u

function warningAbout(sound: string): string | null {
  if (sound.length === 1 && sound >= 'a' && sound <= 'z') return null
  const tie = tieAtEdge.exec(sound)
  if (tie) return `A tie bar (${codePointOf(tie[1] ?? tie[2] ?? '')}) does not join two sounds. It was kept.`
  if (loneMark.test(sound)) {
    return `The mark ◌${sound} (${codePointOf(sound)}) has no sound to modify. It was kept as a segment.`
  }
  if (/^[⓪①-⑨]/.test(sound))
    return `The digit was read as the sound ${sound}. An orthography profile can say which sound that is.`
  if (punctuation.test(sound)) return `“${sound}” is not an IPA symbol. It was kept as a segment.`
  return null
}

/** Like `segment`, with one sentence for each thing in the text that is probably a slip. */
export function segmentWithWarnings(
  text: string,
  conventions: Conventions = {},
): { segments: string[]; warnings: string[] } {
  const segments = segment(text, conventions)
  const warnings = invisibleIn(text).map(
    (character) => `An invisible character (${codePointOf(character)}) was ignored.`,
  )
  for (const sound of segments) {
    const warning = warningAbout(sound)
    if (warning !== null && !warnings.includes(warning)) warnings.push(warning)
  }
  return { segments, warnings }
}

const boundaries: ReadonlySet<string> = new Set('+_#◦←→.')

/** The one boundary that does not end a morpheme. */
export const syllableBreak = '.'

/** Whether a token separates syllables, morphemes or words. A hyphen does not: some segmented data use it as a token. */
export function isBoundary(segment: string): boolean {
  return boundaries.has(segment)
}

/** The sounds of a word, grouped by its morpheme boundaries and word breaks. No group is empty. */
export function morphemes(word: Word): string[][] {
  const found: string[][] = [[]]
  for (const token of word) {
    if (token === syllableBreak) continue
    if (isBoundary(token)) found.push([])
    else found.at(-1)?.push(token)
  }
  return found.filter((morpheme) => morpheme.length > 0)
}

/**
 * The sound that a token stands for: `i` for the source/target token `í/i`, any other token as given.
 * It is empty for `h/`, a letter of the source that stands for no sound.
 */
export function analysed(token: string): string {
  const slash = token.indexOf('/')
  return slash > 0 && !/^[([{]/.test(token) ? token.slice(slash + 1) : token
}

/** A word as running text, with hyphens between its morphemes and spaces between its words. */
export function spell(word: Word): string {
  return word
    .map((token) => {
      if (token.startsWith('(')) return token.replaceAll('.', '')
      if (!isBoundary(token) || token === syllableBreak) return analysed(token)
      return token === '_' || token === '#' ? ' ' : '-'
    })
    .join('')
}

/** Whether a token could be one unit of segmented text: a sound, an affricate, a diphthong or a boundary. */
function looksLikeUnit(token: string): boolean {
  const kinds = segment(analysed(token))
    .map(kindOf)
    .filter((kind) => kind !== 'other')
  const only = (excluded: string): boolean => kinds.every((kind) => kind !== excluded && kind !== 'tone')
  return kinds.length <= 1 || (kinds.length <= 3 && (only('vowel') || only('consonant')))
}

/**
 * Reads text typed into a cell. If it is `spaced`, the tokens between its spaces are kept as given, less any
 * invisible characters; if not, it is raw IPA. Left unsaid, a leading asterisk is dropped and the text is taken as
 * spaced when every token looks like one unit, so that `ts ai ⁵⁵` is three segments and `ma ta` is two words.
 */
export function readTyped(text: string, spaced?: boolean, conventions?: Conventions): string[] {
  if (spaced !== undefined) return spaced ? tokensOf(text) : segment(text, conventions)
  const tokens = tokensOf(text.replace(/^\s*\*+/, ''))
  return tokens.length > 1 && tokens.every(looksLikeUnit) ? tokens : segment(text, conventions)
}

function tokensOf(text: string): string[] {
  return text
    .split(/[^\S\uFEFF]+/)
    .map(withoutInvisible)
    .filter((token) => token !== '')
}

/** A protoform with one asterisk, however it was typed. */
export function starred(text: string): string {
  return `*${text.replace(/^[*\s]+/, '')}`
}
