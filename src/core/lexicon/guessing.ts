// What a language's cells, or the forms that it has already, show of its conventions.
import { firstReading } from '../phonology/alternatives.ts'
import { characters, kindOf } from '../phonology/ipa.ts'
import { analysed, segment } from '../phonology/segments.ts'
import { bracketedIn, readCell } from './cell.ts'
import { openingQuote } from './cell-pieces.ts'
import { isBlank, isPlaceholder, isRemark } from './cell-words.ts'
import type { Word } from './cognates.ts'
import type { Convention, Conventions } from './conventions.ts'

const vowel = new RegExp(`[${characters.vowels}]`, 'u')
const letter = /[\p{Ll}\p{Lu}\p{Lo}]/gu

/** Whether a token holds more than a sound, an affricate or a diphthong could. */
export function isSeveralSounds(token: string): boolean {
  const letters = analysed(token).normalize('NFD').match(letter) ?? []
  const vowels = letters.filter((found) => vowel.test(found)).length
  return letters.length > 3 || (vowels > 0 && vowels < letters.length)
}

/** Whether a column's forms are already split into segments by spaces, by a vote among a sample of its cells. */
export function isSegmented(cells: readonly string[]): boolean {
  const filled = cells.filter((cell) => cell !== '' && cell !== '-')
  const step = Math.ceil(filled.length / 400)
  let votes = 0
  for (let at = 0; at < filled.length; at += step) {
    const cell = filled[at]!.slice(0, 200).replace(/ (?:~|or|<) /g, '; ')
    for (const { text } of readCell(cell, { spaces: 'segments' }).entries) {
      const tokens = text
        .split(/\s+/)
        .map((token) => (token.includes(',') ? firstReading([token]).join('') : token))
        .filter((token) => !/^(?:[([]?\?+[)\]]?|[([]\d+[)\]])$/.test(token))
      const isSeveral = (token: string): boolean => isSeveralSounds(token) || /^\[.*\]$|.\.$/.test(token)
      if (tokens.filter(isSeveralSounds).length > tokens.length / 2) votes--
      else if (tokens.length === 2 && tokens.some(isSeveral)) continue
      else if (tokens.length > 1 && !tokens.every((token) => (token.match(letter)?.length ?? 0) > 1)) votes++
    }
  }
  return votes > 0
}

export interface Guess {
  /** Those that were chosen, and a meaning for each other sign that the cells have. */
  conventions: Conventions
  /** The conventions that the cells leave open and the user has not chosen, each with a question that quotes a cell. */
  doubts: { convention: Convention; message: string }[]
}

const innerQuestionMark = /[\p{L}\p{M}]\?\p{L}/u
const raisedDot = /[•·∙‧ꞏ]/
const laryngeal = /[hH][₁-₄][\p{L}\p{M}-]|^\*.*[eo]h[₁-₄]/u
const click = /(?:^|\s)\*?\|['’\p{L}]|\|\|/u
const nasalTilde = /(?:^|[\s-])\*?~\p{L}/u

/** A meaning, and the question that goes with it if it is not sure. */
type Verdict<Name extends Convention> = [meaning: Conventions[Name], question?: string]

/** `texts` are the forms that have a digit, out of `total`. */
function guessDigits(texts: readonly string[], total: number): Verdict<'digits'> {
  const having = (pattern: RegExp): string[] => texts.filter((text) => pattern.test(text))
  const asked = (text: string, reading: string): string =>
    `What is the digit in “${text}”: a tone, a sound or a homonym’s number? It was read as ${reading}.`
  const [plain, toned] = [having(/\d/), having(/(?:[0-68-9⁰¹²³⁴-⁹]|\d7)[ˀʔ]?(?:$|[\s-])/)]
  const laryngeals = having(/^\*.*[hH][1-4]|[hH][1-4]\p{L}\P{N}*$/u)
  if (toned.length >= total / 2 && toned.length > laryngeals.length) return ['tone']
  if (total >= 10 && plain.length > 0.8 * total && laryngeals.length < total / 4) return ['tone']
  const [sound] = [...laryngeals, ...having(/(?<!\d)\d\p{L}\P{N}*$|(?<!\d)7(?!\d)/u)]
  const contours = having(/\d\d|[˥-˩]/)
  if (sound && contours.length === 0) return ['sound', asked(sound, 'a sound')]
  if (sound) return ['tone', asked(sound, 'a tone')]
  if (contours.length > 0) return ['tone']
  if (plain[0]) return ['index', asked(plain[0], 'a homonym’s number')]
  if (toned[0]) return ['tone', toned.length < total / 4 ? asked(toned[0], 'a tone') : undefined]
  return [
    having(laryngeal).length > 0 || having(/[⁰¹²³⁴-⁹₀-₉]{2}|[⁰¹²³⁴-⁹]|[₀-₉]\p{L}/u).length > 0
      ? 'sound'
      : 'index',
  ]
}

/** Enough cells to show a habit. */
const sampleSize = 2000

/** Works out what the signs in one language's cells mean, where that is not `chosen`. */
export function guessConventions(cells: readonly string[], chosen: Conventions = {}): Guess {
  const filled = cells.filter((cell) => !isBlank(cell))
  // One search of all cells tells that a sign does not occur.
  const all = filled.join('\0')
  const conventions = { ...chosen, spaces: chosen.spaces ?? (isSegmented(filled) ? 'segments' : 'words') }
  const doubts: Guess['doubts'] = []
  const having = (sign: RegExp): string[] => filled.filter((cell) => sign.test(cell))
  const textsIn = (some: readonly string[], read: Conventions = {}): string[] =>
    some
      .slice(0, sampleSize)
      .flatMap((cell) => readCell(cell.slice(0, 500), { ...conventions, ...read }).entries)
      .map(({ text }) => text)

  function settle<Name extends Convention>(
    name: Name,
    sign: RegExp,
    guess: (cells: string[]) => Verdict<Name>,
  ): void {
    const some = chosen[name] || !sign.test(all) ? [] : having(sign)
    const [meaning, message] = some.length > 0 ? guess(some) : []
    if (meaning) Object.assign(conventions, { [name]: meaning })
    if (message) doubts.push({ convention: name, message })
  }

  settle('commas', /[,/]| or /, () => ['forms'])
  settle('brackets', /[([]/, (some) => {
    const alone = some.find((cell) => {
      const inside = bracketedIn(cell)
      return inside && /^\S+$/.test(inside) && !isRemark(inside) && !isPlaceholder(cell)
    })
    const isOpen = alone && conventions.spaces === 'words' && chosen.notation !== 'plain'
    return [
      'note',
      isOpen ? `Is “${alone}” a note or a form? It was read as a note, and left out.` : undefined,
    ]
  })
  if (chosen.notation === 'plain') return { conventions, doubts }
  settle('quotes', openingQuote, (some) => {
    const glossed = some.find((cell) => /\s['’]\S+['’]/.test(cell))
    const texts = glossed ? textsIn(having(/['’]/)) : []
    const isOpen = [/^['’]/, /['’]$/].every((edge) => texts.some((text) => edge.test(text)))
    return [
      'gloss',
      isOpen
        ? `Do the apostrophes in “${glossed}” enclose a gloss? They were read so, but other words begin and end with one.`
        : undefined,
    ]
  })
  if (conventions.spaces === 'segments') return { conventions, doubts }
  settle('tildes', /~/, (some) => [some.some((cell) => nasalTilde.test(cell)) ? 'text' : 'forms'])
  settle('questionMark', /\?/, (some) => {
    const inside = textsIn(some).find((text) => innerQuestionMark.test(text))
    return inside
      ? [
          'glottal',
          `Is the question mark in “${inside}” a glottal stop? It was read as one, also at the edges of words.`,
        ]
      : ['doubt']
  })
  settle('digits', /[0-9₀-₉⁰¹²³⁴-⁹]/, (some) => {
    const texts = textsIn(some).filter((text) => /\p{N}/u.test(text) && /\p{L}/u.test(text))
    const total = (filled.length * Math.min(some.length, sampleSize)) / some.length
    return texts.length > 0 ? guessDigits(texts, total) : [undefined]
  })
  settle('bars', /\|/, (some) => {
    const found = textsIn(some).find((text) => click.test(text))
    return found ? ['click', `Is the bar in “${found}” a click? It was read as one.`] : ['boundary']
  })
  settle('dots', raisedDot, () => ['length'])
  settle('notation', /[<←⟨…]|\.\s|\S \S/, () => ['read'])
  return { conventions, doubts }
}

/** The signs whose meaning `conventionsShownBy` looks for. */
export const ambiguousSigns = '?|~•·∙‧ꞏ0123456789₁₂₃₄₅₆₇₈₉¹²³'

/** What the signs in a language's forms were taken to mean, as their segments show. */
export function conventionsShownBy(forms: readonly { text: string; segments: Word }[]): Conventions {
  function commonest<Meaning>(
    sign: RegExp,
    meaningIn: (text: string, sounds: string, segments: Word) => Meaning | false,
  ): Meaning | undefined {
    const meanings = forms
      .filter(({ text }) => sign.test(text))
      .flatMap(({ text, segments }) => meaningIn(text, segments.join(''), segments) || [])
    return [...Map.groupBy(meanings, (meaning) => meaning)].sort(
      ([, one], [, other]) => other.length - one.length,
    )[0]?.[0]
  }
  const count = (text: string, sign: string): number => text.split(sign).length
  const shown: Conventions = {
    questionMark: commonest(/\?/, (text, sounds) => {
      if (count(sounds, 'ʔ') > count(text, 'ʔ')) return 'glottal' as const
      return innerQuestionMark.test(text) && (sounds.includes('?') ? ('sound' as const) : ('doubt' as const))
    }),
    digits: commonest(/[0-9¹²³]|[hH][₁-₄]/, (text, sounds, segments) => {
      if (segments.some((token) => kindOf(token) === 'tone' && !/^[ˈˌ]$/.test(token))) return 'tone' as const
      return /[₁-₄⓪①-⑨]/.test(sounds) || /7|\d\p{L}/u.test(text) ? ('sound' as const) : ('index' as const)
    }),
    bars: commonest(/\|/, (_, sounds) => (/[ǀǁ]/.test(sounds) ? 'click' : 'boundary')),
    dots: commonest(raisedDot, (_, sounds) =>
      /[ː·•]/.test(sounds) || !sounds.includes('+') ? 'length' : 'boundary',
    ),
    tildes: commonest(nasalTilde, () => 'text' as const),
  }
  return Object.fromEntries(Object.entries(shown).filter(([, meaning]) => meaning))
}

/** Whether a form's segments are Urform's own reading of its text, under whatever conventions. */
export function isReadByRule(form: { text: string; segments: Word }): boolean {
  const stored = form.segments.join(' ').normalize()
  const fits = (conventions: Conventions): boolean => segment(form.text, conventions).join(' ') === stored
  return fits({}) || fits({ notation: 'plain' }) || fits(conventionsShownBy([form]))
}
