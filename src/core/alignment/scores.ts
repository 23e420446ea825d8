import type { Word } from '../cognates.ts'
import { similarityOf, type Sound, soundOf } from '../sound-classes.ts'

/** On the scale of natural log-odds. docs/alignment.md says on which data they were chosen. */
export const weights = {
  /** Two sounds score `unrelated`, plus `similar` times their similarity; a vowel and a stop score `impossible`. */
  unrelated: -1,
  similar: 4,
  impossible: -8,
  /** A sound against a gap. Laryngeals, glides and boundaries come and go more easily. */
  gap: -0.8,
  weakGap: -0.5,
  /** Each run of gaps, inside a word and at its two ends. */
  opening: -0.5,
  openingAtStart: -0.25,
  openingAtEnd: 0,
  /** A consonant that leads to a vowel against one that does not. */
  otherPosition: -0.5,
  /** How many observations the sound classes are worth, and how far the observations are trusted. */
  prior: 2,
  learned: 1,
}

/** A sound of one language, or its gap. */
export class Phone {
  readonly id: number
  readonly language: number
  /** Null for the gap. */
  readonly sound: Sound | null
  /** How often it shares a column with each other phone, and with any phone of each language. */
  readonly partners = new Map<number, number>()
  readonly totals = new Map<number, number>()
  readonly scores = new Map<number, number>()

  constructor(id: number, language: number, sound: Sound | null) {
    this.id = id
    this.language = language
    this.sound = sound
  }
}

function increase<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1)
}

function classScore(left: Sound, right: Sound): number {
  const similarity = similarityOf(left, right)
  return similarity === 0 ? weights.impossible : weights.unrelated + weights.similar * similarity
}

function gapScore({ kind, soundClass }: Sound): number {
  return kind === 'glide' || kind === 'boundary' || soundClass === 'laryngeal' ? weights.weakGap : weights.gap
}

/**
 * What it is worth to put two sounds in one column. Sound classes give a first score. Observed correspondences
 * move it by the log of their count over the count that the classes expect (compare Kessler 2001, List 2012), so
 * that Hawaiian k, met often enough beside Maori t, scores as if it were a t. All observing must precede scoring.
 */
export class Scores {
  readonly #phones = new Map<number, Map<string, Phone>>()
  readonly #columns = new Map<number, Map<number, number>>()
  #count = 0

  /** Grouped segments count as one sound, and none as the gap. */
  phone(language: number, cell: Word): Phone {
    let phones = this.#phones.get(language)
    if (!phones) this.#phones.set(language, (phones = new Map()))
    const text = cell.length === 1 ? cell[0]! : cell.join('')
    let phone = phones.get(text)
    if (!phone)
      phones.set(text, (phone = new Phone(this.#count++, language, text === '' ? null : soundOf(text))))
    return phone
  }

  observe(left: Phone, right: Phone): void {
    if (left.language === right.language || (!left.sound && !right.sound)) return
    if (left.language > right.language) return this.observe(right, left)
    increase(left.partners, right.id)
    increase(left.totals, right.language)
    increase(right.totals, left.language)
    let columns = this.#columns.get(left.language)
    if (!columns) this.#columns.set(left.language, (columns = new Map()))
    increase(columns, right.language)
  }

  between(left: Phone, right: Phone): number {
    if (left.language > right.language) return this.between(right, left)
    let score = left.scores.get(right.id)
    if (score === undefined) left.scores.set(right.id, (score = this.#estimate(left, right)))
    return score
  }

  #estimate(left: Phone, right: Phone): number {
    const sound = left.sound ?? right.sound
    if (!sound) return 0
    const paired = left.sound && right.sound ? classScore(left.sound, right.sound) : null
    const first = paired ?? gapScore(sound)
    const columns = this.#columns.get(left.language)?.get(right.language)
    if (!columns) return first
    const byChance =
      ((left.totals.get(right.language) ?? 0) * (right.totals.get(left.language) ?? 0)) / columns
    // One observation is left out, since it may be the very pair that is being scored.
    const observed = Math.max(0, (left.partners.get(right.id) ?? 0) - 1)
    const expected = byChance * Math.exp(paired ?? 0)
    return first + weights.learned * Math.log((observed + weights.prior) / (expected + weights.prior))
  }
}
