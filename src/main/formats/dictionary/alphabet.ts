import { readAlphabet } from '../../../core/book/settings.ts'
import { characters, kindOf } from '../../../core/phonology/ipa.ts'
import { declaredTones } from '../../../core/tones/declared.ts'

const collator = new Intl.Collator('en', { numeric: true })
const letterCollator = new Intl.Collator('en', { sensitivity: 'base' })
const apostrophes = new RegExp(`[${characters.apostrophes}ꞌꞋ]`, 'gu')
const fullLetter = /[^\P{L}\p{Lm}]/u
const glottalStops = ['ʼ', 'ʔ', 'ˀ']

const comparable = (text: string): string =>
  text.normalize('NFD').replace(apostrophes, 'ʼ').replaceAll('ɡ', 'g')

/** A letter of the linguist's alphabet by its place there, or any other as itself. */
type Letter = number | string

/**
 * The linguist's letters in their order, and after them all others by the Unicode Collation Algorithm (UTS #10), which
 * puts an IPA letter after the Latin letter that it resembles. Whatever is no letter only settles ties.
 */
export class Alphabet {
  /** As they head their entries. */
  readonly letters: readonly string[]
  /** By spelling. A declared tone has no place. */
  readonly #places = new Map<string, number | null>()
  readonly #longest: number

  constructor(typed = '') {
    const letters = readAlphabet(typed)
    this.letters = letters.map(([first]) => first!)
    for (const [place, spellings] of letters.entries())
      for (const spelling of spellings.map(comparable))
        if (!this.#places.has(spelling)) this.#places.set(spelling, place)
    for (const tone of declaredTones().map(comparable))
      if (!this.#places.has(tone)) this.#places.set(tone, null)
    this.#longest = Math.max(0, ...[...this.#places.keys()].map(({ length }) => length))
  }

  /** Equal forms keep their order. */
  sorted<Item>(items: readonly Item[], formOf: (item: Item) => string): Item[] {
    const spelled = items.map((item) => ({
      item,
      form: formOf(item),
      letters: this.#lettersOf(formOf(item)),
    }))
    const ranks = ranksOf(
      spelled.flatMap(({ letters }) => letters.filter((each) => typeof each === 'string')),
    )
    const rankOf = (letter: Letter): number =>
      typeof letter === 'number' ? letter : this.letters.length + ranks.get(letter)!
    return spelled
      .map((each) => ({ ...each, ranks: each.letters.map(rankOf) }))
      .sort((one, other) => compareRanks(one.ranks, other.ranks) || compareText(one.form, other.form))
      .map(({ item }) => item)
  }

  /** The letter that a form is filed under; empty if it has none. */
  initialOf(form: string): string {
    const [initial = ''] = this.#lettersOf(form)
    return typeof initial === 'number' ? this.letters[initial]! : initial
  }

  /** Whether two initials are one letter, as `o` and `ø` are unless the alphabet parts them. */
  isSameLetter(one: string, other: string): boolean {
    const isListed = this.letters.includes(one) || this.letters.includes(other)
    return isListed ? one === other : letterCollator.compare(one, other) === 0
  }

  #lettersOf(form: string): Letter[] {
    const text = comparable(form)
    const letters: Letter[] = []
    let followsConsonant = false
    for (let at = 0; at < text.length;) {
      const listed = this.#listedAt(text, at)
      const piece = listed ?? String.fromCodePoint(text.codePointAt(at)!)
      const letter = listed
        ? this.#places.get(this.#places.has(listed) ? listed : listed.toLowerCase())!
        : this.#unlisted(piece, followsConsonant)
      if (letter !== null) letters.push(letter)
      if (!/^[\p{M}\p{Lm}]/u.test(piece)) followsConsonant = kindOf([...piece].at(-1)!) === 'consonant'
      at += piece.length
    }
    return letters
  }

  #listedAt(text: string, at: number): string | null {
    for (let length = Math.min(this.#longest, text.length - at); length > 0; length--) {
      const piece = text.slice(at, at + length)
      if (this.#places.has(piece) || typeof this.#places.get(piece.toLowerCase()) === 'number') return piece
    }
    return null
  }

  #unlisted(character: string, followsConsonant: boolean): Letter | null {
    // After a consonant, an apostrophe marks an ejective.
    if (character === 'ʔ' || (glottalStops.includes(character) && !followsConsonant))
      return (
        glottalStops.map((sign) => this.#places.get(sign)).find((place) => typeof place === 'number') ?? 'ʔ'
      )
    return fullLetter.test(character) ? character.toLowerCase() : null
  }
}

function ranksOf(letters: readonly string[]): Map<string, number> {
  const distinct = [...new Set(letters)].sort(letterCollator.compare)
  let rank = 0
  return new Map(
    distinct.map((letter, at) => [
      letter,
      at > 0 && letterCollator.compare(letter, distinct[at - 1]!) !== 0 ? ++rank : rank,
    ]),
  )
}

function compareRanks(one: readonly number[], other: readonly number[]): number {
  const at = one.findIndex((rank, index) => rank !== other[index])
  return at < 0 || at >= other.length ? one.length - other.length : one[at]! - other[at]!
}

/** The order of glosses and other ordinary text. */
export function compareText(one: string, other: string): number {
  return collator.compare(one, other) || Number(one > other) - Number(one < other)
}
