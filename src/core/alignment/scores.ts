import type { Word } from '../lexicon/cognates.ts'
import { similarityOf, type Sound, soundOf } from '../phonology/sound-classes.ts'

/** On the scale of natural log-odds. docs/alignment.md says on which data they were chosen. */
export const weights = {
  /** Two sounds score `unrelated`, plus `similar` times their similarity; a vowel and a stop score `impossible`. */
  unrelated: -1,
  similar: 3.75,
  impossible: -8,
  /** A sound against a gap. Vowels are lost more easily than consonants; laryngeals, glides and boundaries most. */
  gap: -2,
  vowelGap: -0.75,
  weakGap: -0.5,
  /** The worst score of a sound beyond either end of another word. It may be an affix, and those have any sounds. */
  overhang: -1,
  /** A consonant that leads to a vowel against one that does not. */
  otherPosition: -0.5,
  /** Two sounds that both begin their words, are both the first vowel, or both end their words. */
  bothInitial: 0.5,
  bothFirstVowel: 1.25,
  bothFinal: 0.5,
  /** How many observations the sound classes are worth. */
  prior: 6,
} as const

/** A sound, with its score against each other sound by their classes alone. */
interface Classed extends Sound {
  id: number
  classScores: number[]
}

/** A sound of one language, or its gap. Its tables go by `Doculect.place` and then by `Phone.place`. */
export interface Phone {
  doculect: Doculect
  place: number
  /** Null for the gap. */
  sound: Classed | null
  /** How often it shares a column with each other phone, and with any phone of each language. */
  partners: number[][]
  totals: number[]
  scores: number[][]
}

interface Doculect {
  place: number
  phones: Map<string, Phone>
  /** How many columns it shares with each other language. */
  totals: number[]
}

function increase(counts: number[], at: number): void {
  counts[at] = (counts[at] ?? 0) + 1
}

function count(phone: Phone, partner: Phone): void {
  const language = partner.doculect.place
  increase((phone.partners[language] ??= []), partner.place)
  increase(phone.totals, language)
  increase(phone.doculect.totals, language)
}

function classScore(left: Sound, right: Sound): number {
  const similarity = similarityOf(left, right)
  return similarity === 0 ? weights.impossible : weights.unrelated + weights.similar * similarity
}

function gapScore({ kind, soundClass }: Sound): number {
  if (kind === 'vowel') return weights.vowelGap
  return kind === 'glide' || kind === 'boundary' || soundClass === 'laryngeal' ? weights.weakGap : weights.gap
}

function estimate(left: Phone, right: Phone): number {
  const [one, other] = [left.sound, right.sound]
  if (!one && !other) return 0
  const paired = one && other ? (one.classScores[other.id] ??= classScore(one, other)) : null
  const first = paired ?? gapScore((one ?? other)!)
  const language = right.doculect.place
  const columns = left.doculect.totals[language]
  if (!columns) return first
  const byChance = ((left.totals[language] ?? 0) * (right.totals[left.doculect.place] ?? 0)) / columns
  // One observation is left out, since it may be the very pair that is being scored.
  const observed = Math.max(0, (left.partners[language]?.[right.place] ?? 0) - 1)
  const expected = byChance * Math.exp(paired ?? 0)
  return first + Math.log((observed + weights.prior) / (expected + weights.prior))
}

/**
 * What it is worth to put two sounds in one column. Sound classes give a first score. Observed correspondences
 * move it by the log of their count over the count that the classes expect (compare Kessler 2001, List 2012), so
 * that Hawaiian k, met often enough beside Maori t, scores as if it were a t. All observing must precede scoring.
 */
export class Scores {
  readonly #doculects = new Map<number, Doculect>()
  readonly #sounds = new Map<string, Classed>()

  /** Grouped segments count as one sound, and none as the gap. */
  phone(language: number, cell: Word): Phone {
    let doculect = this.#doculects.get(language)
    if (!doculect) {
      doculect = { place: this.#doculects.size, phones: new Map(), totals: [] }
      this.#doculects.set(language, doculect)
    }
    const text = cell.length === 1 ? cell[0]! : cell.join('')
    let phone = doculect.phones.get(text)
    if (!phone) {
      const sound = text === '' ? null : this.#sound(text)
      phone = { doculect, place: doculect.phones.size, sound, partners: [], totals: [], scores: [] }
      doculect.phones.set(text, phone)
    }
    return phone
  }

  observe(left: Phone, right: Phone): void {
    if (left.doculect === right.doculect || (!left.sound && !right.sound)) return
    count(left, right)
    count(right, left)
  }

  between(left: Phone, right: Phone): number {
    return ((left.scores[right.doculect.place] ??= [])[right.place] ??= estimate(left, right))
  }

  #sound(text: string): Classed {
    if (!this.#sounds.has(text))
      this.#sounds.set(text, { ...soundOf(text), id: this.#sounds.size, classScores: [] })
    return this.#sounds.get(text)!
  }
}
