import type { Word } from '../cognates.ts'
import type { FeatureTable, FeatureVector } from '../features.ts'
import { characters, kindOf, type SoundKind } from '../ipa.ts'
import { isBoundary, segment as cutRaw } from '../segments.ts'
import { soundClass } from '../sound-classes.ts'

/** A segment as rules see it. A `Phonology` has one for each distinct token. */
export interface Phone {
  id: number
  segment: string
  /** The same for spellings of one sound, such as `t͡ʃ` and `tʃ`. */
  key: string
  /** A `break` parts words, and a `boundary` morphemes. */
  kind: SoundKind | 'boundary' | 'break'
}

/** The values that features must have or are to get, by the names of the feature table. */
export type Bundle = readonly (readonly [feature: string, value: number])[]

const ties = new RegExp(`[${characters.ties}]`, 'gu')
const longestToken = 6

export function keyOf(text: string): string {
  return text.normalize('NFD').replace(ties, '').replaceAll('g', 'ɡ').replaceAll(':', 'ː')
}

export function isSound({ kind }: Phone): boolean {
  return kind !== 'boundary' && kind !== 'break'
}

/** Equal for words that sound the same, however they are cut into segments and morphemes. */
export function soundsOf(word: readonly Phone[]): string {
  return word.reduce((text, phone) => (isSound(phone) ? text + phone.key : text), '')
}

/** Whether a derived form is the attested one. Boundaries, tie bars and the cutting into segments do not count. */
export function soundsAlike(left: Word, right: Word): boolean {
  const sounds = (word: Word): string => keyOf(word.filter((token) => !isBoundary(token)).join(''))
  return sounds(left) === sounds(right)
}

/** The sounds that one daughter's laws deal in: how they are spelled, and what features they have. */
export class Phonology {
  readonly #table: () => FeatureTable
  readonly #inventory = new Map<string, string>()
  readonly #phones = new Map<string, Phone>()
  readonly #features = new Map<Phone, { vector: FeatureVector; rest: string } | null>()
  readonly #changes = new Map<string, Phone>()

  /** Of two spellings of a sound in `inventory`, rules write the first. The table is asked for only if needed. */
  constructor(inventory: Iterable<string>, table: () => FeatureTable) {
    this.#table = table
    for (const token of inventory) if (!this.has(token)) this.#inventory.set(keyOf(token), token)
  }

  has(sound: string): boolean {
    return this.#inventory.has(keyOf(sound))
  }

  phone(segment: string): Phone {
    let phone = this.#phones.get(segment)
    if (phone) return phone
    const boundary = segment === '_' || segment === '#' ? 'break' : 'boundary'
    const kind = isBoundary(segment) ? boundary : kindOf(segment)
    phone = { id: this.#phones.size, segment, key: keyOf(segment), kind }
    this.#phones.set(segment, phone)
    return phone
  }

  phones(word: Word): Phone[] {
    return word.map((segment) => this.phone(segment))
  }

  /** One sound, in the project's spelling if it has one. */
  spelled(sound: string): Phone {
    return this.phone(this.#inventory.get(keyOf(sound)) ?? sound.normalize('NFC'))
  }

  /** Cuts letters into the project's longest segments. An affricate is one segment even if the project lacks it. */
  cut(letters: string): Phone[] {
    if (this.has(letters)) return [this.spelled(letters)]
    const pieces = cutRaw(letters)
    const found: Phone[] = []
    for (let start = 0; start < pieces.length;) {
      let end = Math.min(pieces.length, start + longestToken)
      const joined = (): string => pieces.slice(start, end).join('')
      const isAffricate = (): boolean =>
        end === start + 2 &&
        soundClass(pieces[start]!) === 'dental stop' &&
        soundClass(joined()) === 'affricate'
      while (end > start + 1 && !this.has(joined()) && !isAffricate()) end--
      found.push(this.spelled(joined()))
      start = end
    }
    return found
  }

  /** 1, -1, or 0 where the feature does not apply or the sound is unknown. A diphthong goes by its first part. */
  feature(phone: Phone, name: string): number {
    return this.#featuresOf(phone)?.vector[this.#table().names.indexOf(name)] ?? 0
  }

  /** The sound most like `phone` that has these features; `phone` itself if there is none. */
  changed(phone: Phone, bundle: Bundle): Phone {
    const question = `${phone.id} ${bundle.join()}`
    if (!this.#changes.has(question)) this.#changes.set(question, this.#nearest(phone, bundle))
    return this.#changes.get(question)!
  }

  #nearest(phone: Phone, bundle: Bundle): Phone {
    const own = this.#featuresOf(phone)
    if (!own || bundle.every(([name, value]) => this.feature(phone, name) === value)) return phone
    const { names, vectors } = this.#table()
    const wanted = bundle.map(([name, value]) => [names.indexOf(name), value] as const)
    let best = { sound: phone.segment, cost: Infinity }
    for (const [sound, vector] of vectors) {
      if (!wanted.every(([index, value]) => vector[index] === value)) continue
      // Each feature that differs outweighs being foreign to the project, and that outweighs diacritics.
      let cost = sound.length
      for (let index = 0; index < vector.length; index++) if (vector[index] !== own.vector[index]) cost += 100
      if (cost >= best.cost) continue
      if (!this.has(sound + own.rest)) cost += 50
      if (cost < best.cost) best = { sound: sound + own.rest, cost }
    }
    return this.spelled(best.sound)
  }

  #featuresOf(phone: Phone): { vector: FeatureVector; rest: string } | null {
    if (!this.#features.has(phone)) this.#features.set(phone, this.#lookUp(phone))
    return this.#features.get(phone)!
  }

  /** A capital such as `K` has the features of its small letter, but the cover symbols `V` and `C` have none. */
  #lookUp({ key, kind }: Phone): { vector: FeatureVector; rest: string } | null {
    if (!['vowel', 'glide', 'consonant'].includes(kind) || /^[VC]/.test(key)) return null
    const { vectors } = this.#table()
    const plain = keyOf(key.toLowerCase()).replace(/^\p{Lm}+/u, '')
    const tied = plain.replace(/^(\p{L}\p{M}*)(?=[^\P{L}\p{Lm}])/u, '$1\u0361')
    for (let end = tied.length; end > 0; end--) {
      const vector = vectors.get(tied.slice(0, end))
      if (vector) return { vector, rest: tied.slice(end).replace(ties, '') }
    }
    return null
  }
}
