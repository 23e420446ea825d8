import type { Word } from '../lexicon/cognates.ts'
import type { FeatureTable } from '../phonology/features.ts'
import { characters, kindOf, type SoundKind } from '../phonology/ipa.ts'
import { isBoundary, segment as cutRaw, syllableBreak } from '../phonology/segments.ts'
import { soundClass } from '../phonology/sound-classes.ts'
import {
  type Articulation,
  articulationOf,
  type Bundle,
  inTableLetters,
  nearestSound,
  soundsWith,
} from './articulation.ts'
import { type Tiers, tiers, tiersIn, withMarksOf, withoutMarks } from './marks.ts'

/** A segment as rules see it. A `Phonology` has one for each distinct token. */
export interface Phone {
  id: number
  segment: string
  /** The same for spellings of one sound, such as `t͡ʃ`, `ʧ` and `tʃ`. */
  key: string
  /** A `break` parts words, and a `boundary` morphemes or syllables. */
  kind: SoundKind | 'boundary' | 'break'
  /** Whether it is a vowel or a syllabic consonant. */
  isNucleus: boolean
  /** The kind of mark that it is, or 0 if it is none. */
  tier: Tiers
  /** The kinds of mark that are written on it. */
  carried: Tiers
}

const ties = new RegExp(`[${characters.ties}]`, 'gu')
const longestToken = 6

const equivalents: Record<string, string> = {
  g: 'ɡ',
  ':': 'ː',
  ...{ ʦ: 'ts', ʣ: 'dz', ʧ: 'tʃ', ʤ: 'dʒ', ʨ: 'tɕ', ʥ: 'dʑ', ꭧ: 'tʂ', ꭦ: 'dʐ' },
  // These go above a letter that leaves no room below. On other vowels, they make letters and accents.
  ...{ '\u030A': '\u0325', '\u030D': '\u0329', '\u0311': '\u032F' },
}
const equivalent = /[g:ʣʤʥʦʧʨꭦꭧ]|(?<![au])\u030A|\u030D|(?<=y)\u0311/gu

export function keyOf(text: string): string {
  const untied = text.normalize('NFD').replace(ties, '')
  return untied.replace(equivalent, (sign) => equivalents[sign]!).normalize('NFD')
}

/** A phone's key as a pattern reads it that sees only these kinds of mark. */
export function keySeen({ key, carried }: Phone, seen: Tiers): string {
  return carried & ~seen ? withoutMarks(key, carried & ~seen) : key
}

const nonSyllabic = /^\p{Lm}*(?:\p{L}\p{M}*\u032F[\p{M}\p{Lm}]*)+$/u

export function phoneOf(id: number, segment: string, isTone = false): Phone {
  const key = keyOf(segment)
  const plain = { id, segment, key, isNucleus: false, tier: 0, carried: 0 }
  if (segment === '_' || segment === '#') return { ...plain, kind: 'break' }
  if (isBoundary(segment))
    return { ...plain, kind: 'boundary', tier: segment === syllableBreak ? tiers.syllable : 0 }
  const written = isTone ? 'tone' : kindOf(segment)
  if (written === 'tone')
    return { ...plain, kind: written, tier: tiersIn(key) === tiers.stress ? tiers.stress : tiers.tone }
  const kind = written === 'vowel' && nonSyllabic.test(key) ? 'glide' : written
  const isNucleus = kind === 'vowel' || key.includes('\u0329')
  // On a consonant, an accent or a number makes another sound, as in ś, č or t¹.
  return { ...plain, kind, isNucleus, carried: tiersIn(key) & (isNucleus ? ~0 : tiers.stress) }
}

export function isSound({ kind }: Phone): boolean {
  return kind !== 'boundary' && kind !== 'break'
}

/** Equal for words that sound the same, however they are cut into segments and morphemes. */
export function soundsOf(word: readonly Phone[]): string {
  return word.reduce((text, phone) => (isSound(phone) ? text + phone.key : text), '')
}

/**
 * Whether a derived form is the attested one: the one verdict of the editor, Review and the dictionary. Boundaries,
 * tie bars and the cutting into segments do not count.
 */
export function soundsAlike(left: Word, right: Word): boolean {
  const sounds = (word: Word): string => keyOf(word.filter((token) => !isBoundary(token)).join(''))
  return sounds(left) === sounds(right)
}

/** The sounds that one daughter's laws deal in: how they are spelled, and what features they have. */
export class Phonology {
  readonly #table: () => FeatureTable
  readonly #inventory = new Map<string, string>()
  readonly #phones = new Map<string, Phone>()
  readonly #articulations = new Map<Phone, Articulation | null>()
  readonly #changes = new Map<string, Phone>()
  readonly #byTableLetters = new Map<string, string>()
  readonly #isVerbatim: boolean
  readonly #tones: readonly string[]

  /**
   * Of two spellings of a sound in `inventory`, rules write the first, unless they are to write `verbatim` what
   * they say. The table is asked for only if needed. `tones` count as such before they are declared.
   */
  constructor(
    inventory: Iterable<string>,
    table: () => FeatureTable,
    { verbatim = false, tones = [] as readonly string[] } = {},
  ) {
    this.#tones = tones
    this.#table = table
    this.#isVerbatim = verbatim
    for (const token of inventory) if (!this.has(token)) this.#inventory.set(keyOf(token), token)
    for (const [key, token] of this.#inventory) this.#byTableLetters.set(inTableLetters(key), token)
  }

  has(sound: string): boolean {
    return this.#inventory.has(keyOf(sound))
  }

  phone(segment: string): Phone {
    let phone = this.#phones.get(segment)
    if (!phone)
      this.#phones.set(segment, (phone = phoneOf(this.#phones.size, segment, this.#tones.includes(segment))))
    return phone
  }

  phones(word: Word): Phone[] {
    return word.map((segment) => this.phone(segment))
  }

  /** One sound, in the project's spelling if it has one. */
  spelled(sound: string): Phone {
    const known = this.#isVerbatim ? undefined : this.#inventory.get(keyOf(sound))
    return this.phone(known ?? sound.normalize('NFC'))
  }

  /** The sound without these kinds of mark. */
  unmarked(phone: Phone, dropped: Tiers): Phone {
    const kinds = phone.carried & dropped
    return kinds ? this.spelled(withoutMarks(phone.segment.normalize('NFD'), kinds)) : phone
  }

  /** The sound with the marks of these kinds that `source` carries. */
  marked(phone: Phone, source: Phone, kinds: Tiers): Phone {
    const added = source.carried & kinds & ~phone.carried
    return added ? this.spelled(withMarksOf(source.key, added, phone.segment.normalize('NFD'))) : phone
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
    return this.#articulationOf(phone)?.vector[this.#table().names.indexOf(name)] ?? 0
  }

  /** Whether any sound has all of these features. */
  allows(bundle: Bundle): boolean {
    return soundsWith(bundle, this.#table()).length > 0
  }

  /** The sound most like `phone` that has these features; `phone` itself if there is none. */
  changed(phone: Phone, bundle: Bundle): Phone {
    const question = `${phone.id} ${bundle.join()}`
    if (!this.#changes.has(question)) this.#changes.set(question, this.#nearest(phone, bundle))
    return this.#changes.get(question)!
  }

  #nearest(phone: Phone, bundle: Bundle): Phone {
    const own = this.#articulationOf(phone)
    if (!own || bundle.every(([name, value]) => this.feature(phone, name) === value)) return phone
    const known = (sound: string): string | undefined =>
      this.#inventory.get(keyOf(sound)) ?? this.#byTableLetters.get(keyOf(sound))
    const nearest = nearestSound(own, bundle, this.#table(), (sound) => known(sound) !== undefined)
    return nearest === null
      ? phone
      : this.marked(this.spelled(known(nearest) ?? nearest), phone, phone.carried)
  }

  /** A capital such as `K` has the features of its small letter, but the cover symbols `V` and `C` have none. */
  #articulationOf(phone: Phone): Articulation | null {
    if (!this.#articulations.has(phone)) {
      const key = keySeen(phone, 0)
      const hasFeatures = ['vowel', 'glide', 'consonant'].includes(phone.kind) && !/^[VC]/.test(key)
      this.#articulations.set(
        phone,
        hasFeatures ? articulationOf(keyOf(key.toLowerCase()), this.#table()) : null,
      )
    }
    return this.#articulations.get(phone)!
  }
}
