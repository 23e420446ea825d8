// A wordlist in typed arrays, for the millions of comparisons that detection makes.
import { isBoundary, syllableBreak } from '../phonology/segments.ts'
import { type Sound, soundOf } from '../phonology/sound-classes.ts'
import { rootWeights } from './affixes.ts'
import type { ListedForm } from './wordlist.ts'

export const kinds = { consonant: 0, vowel: 1, tone: 2 } as const

/** No more of a word is compared. */
export const longestWord = 40
/** The tables of correspondences grow with the square of these. */
const mostSymbols = 200
const spareSymbols = 120
export const mostPhones = 128

/** A word or a morpheme. */
export interface Item {
  /** Its place in the list of forms. */
  form: number
  language: number
  concept: number
  /** The indices of its sounds among the form's segments. */
  places: number[]
  /** How many items of its form come before it, and after it. */
  before: number
  after: number
  /** Whether it is a reduplicant: a morpheme that repeats the one before it, or the start of the next. */
  isCopy: boolean
}

/** Its items are those from `first` on. Its pairs are numbered from `firstPair`, in the order of `pairOf`. */
export interface Concept {
  name: string
  first: number
  size: number
  firstPair: number
}

export interface Corpus {
  items: Item[]
  concepts: Concept[]
  pairs: number
  /** The ids of the languages, which are known here by their place in this list. */
  languages: number[]
  /** Sounds without their diacritics, shared by all languages. */
  symbols: Sound[]
  /** The symbol of each language's own sounds. The first stands for all that are too rare to learn from. */
  phones: number[][]
  /** By language, how many sounds its items have on average. */
  meanLengths: number[]
  /** Where each item starts in the arrays below, and where the last ends. */
  starts: Int32Array
  symbol: Uint16Array
  phone: Uint8Array
  kind: Uint8Array
  /** How much each sound counts: less in what looks like an affix or a reduplicant. */
  weight: Float32Array
}

/** The number of the pair of a concept's items `one` and `other`, counted from its first. */
export function pairOf({ firstPair }: Concept, one: number, other: number): number {
  return firstPair + (one < other ? (other * (other - 1)) / 2 + one : (one * (one - 1)) / 2 + other)
}

/** The values of a concept's pairs as a symmetric matrix, with ones on the diagonal. */
export function squareOf({ firstPair, size }: Concept, values: Float32Array): Float32Array {
  const square = new Float32Array(size * size)
  for (let other = 0, pair = firstPair; other < size; other++) {
    square[other * size + other] = 1
    for (let one = 0; one < other; one++)
      square[one * size + other] = square[other * size + one] = values[pair++]!
  }
  return square
}

export function kindOfSound({ kind }: Sound): number {
  return kind === 'vowel' || kind === 'tone' ? kinds[kind] : kinds.consonant
}

const read = new Map<string, Sound>()

export function soundFor(token: string): Sound {
  return read.get(token) ?? read.set(token, soundOf(token)).get(token)!
}

function bare({ letters, segment }: Sound): string {
  return letters || segment
}

export function isSound(token: string): boolean {
  return !isBoundary(token) && soundFor(token).segment !== ''
}

/** The places of the sounds of each morpheme. One ends at a boundary, or at a tone that has a vowel before and after. */
export function morphemePlaces({ segments }: ListedForm): number[][] {
  const found: number[][] = [[]]
  const isTone = (token = ''): boolean => soundFor(token).kind === 'tone'
  const isTyped = segments.includes('+')
  segments.forEach((token, at) => {
    if (isSound(token)) found.at(-1)!.push(at)
    const endsSyllable =
      !isTyped && isTone(token) && found.at(-1)!.length > 1 && beginsSyllable(segments, at + 1)
    if (endsSyllable || (isBoundary(token) && token !== syllableBreak)) found.push([])
  })
  return found.filter((places) => places.length > 0)
}

/** A tone that is written on the vowel leaves the coda behind it, which is no syllable. */
function beginsSyllable(segments: readonly string[], from: number): boolean {
  for (let at = from; at < segments.length && !isBoundary(segments[at]!); at++) {
    const { kind } = soundFor(segments[at]!)
    if (kind === 'vowel' || kind === 'tone') return kind === 'vowel' || at > from
  }
  return false
}

function byFrequency<Key>(keys: Iterable<Key>): [key: Key, count: number][] {
  const counts = new Map<Key, number>()
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1)
  return [...counts].sort((one, other) => other[1] - one[1])
}

/** In a script of thousands of signs the rare ones share symbols, in turn, so that those of one concept differ. */
function symbolsOf(sounds: readonly Sound[]): { symbols: Sound[]; symbol: Uint16Array } {
  const keys = sounds.map(bare)
  const common = byFrequency(keys).slice(0, mostSymbols)
  const numbers = new Map(common.map(([key], at) => [key, at]))
  const symbols = common.map(([key]) => ({ ...sounds[keys.indexOf(key)]!, segment: key }))
  let rare = 0
  const symbol = Uint16Array.from(keys, (key, at) => {
    if (!numbers.has(key)) {
      const { soundClass } = sounds[at]!
      let number = soundClass === 'other' ? -1 : symbols.findIndex((known) => known.soundClass === soundClass)
      if (number < 0) symbols[(number = mostSymbols + (rare++ % spareSymbols))] ??= sounds[at]!
      numbers.set(key, number)
    }
    return numbers.get(key)!
  })
  return { symbols, symbol }
}

/** The items of each language, by concept. */
export function itemsByLanguage({ languages, concepts, items }: Corpus): number[][][] {
  const found = languages.map(() => concepts.map((): number[] => []))
  items.forEach(({ language, concept }, at) => found[language]![concept]!.push(at))
  return found
}

/** Every form must have a concept and a sound. */
export function corpusOf(forms: readonly ListedForm[], parts: 'whole' | 'morphemes'): Corpus {
  const languages = [...new Set(forms.map(({ language }) => language))].sort((one, other) => one - other)
  const items: Item[] = []
  const concepts: Concept[] = []
  let pairs = 0
  for (const [name, listed] of Map.groupBy(forms.keys(), (at) => forms[at]!.concept)) {
    const first = items.length
    for (const form of listed) {
      const language = languages.indexOf(forms[form]!.language)
      const morphemes = morphemePlaces(forms[form]!)
      const own = parts === 'whole' ? [morphemes.flat()] : morphemes
      const spelled = own.map((places) =>
        places.map((at) => `${bare(soundFor(forms[form]!.segments[at]!))} `).join(''),
      )
      own.forEach((places, before) => {
        const [previous, text, next = ''] = [spelled[before - 1], spelled[before]!, spelled[before + 1]]
        const isCopy = text === previous || (text !== next && next.startsWith(text))
        const after = own.length - 1 - before
        items.push({
          form,
          language,
          concept: concepts.length,
          places: places.slice(0, longestWord),
          before,
          after,
          isCopy,
        })
      })
    }
    const size = items.length - first
    concepts.push({ name, first, size, firstPair: pairs })
    pairs += (size * (size - 1)) / 2
  }

  const starts = new Int32Array(items.length + 1)
  const sounds: Sound[] = []
  const spoken = languages.map((): number[] => [])
  const itemCounts = languages.map(() => 0)
  items.forEach(({ form, language, places }, at) => {
    for (const place of places)
      spoken[language]!.push(sounds.push(soundFor(forms[form]!.segments[place]!)) - 1)
    starts[at + 1] = sounds.length
    itemCounts[language]!++
  })
  const meanLengths = spoken.map(({ length }, language) => length / itemCounts[language]!)
  const { symbols, symbol } = symbolsOf(sounds)
  const phone = new Uint8Array(sounds.length)
  const keyOf = (at: number): string => sounds[at]!.segment
  const phones = spoken.map((places) => {
    const common = byFrequency(places.map(keyOf)).filter(([, count]) => count > 1)
    const numbers = new Map(common.slice(0, mostPhones - 1).map(([key], at) => [key, at + 1]))
    const own = [0]
    for (const at of places) own[(phone[at] = numbers.get(keyOf(at)) ?? 0)] = symbol[at]!
    return own
  })
  const kind = Uint8Array.from(sounds, kindOfSound)
  const weight = rootWeights({ items, starts, symbol }, parts === 'whole')
  return {
    items,
    concepts,
    pairs,
    languages,
    symbols,
    phones,
    meanLengths,
    starts,
    symbol,
    phone,
    kind,
    weight,
  }
}
