import type { Word } from '../lexicon/cognates.ts'
import type { FeatureTable } from '../phonology/features.ts'
import { kindOf } from '../phonology/ipa.ts'
import { applyLaws } from '../laws/derive.ts'
import { type Laws, parseLaws } from '../laws/parse.ts'
import { keyOf, Phonology, soundsOf } from '../laws/phonology.ts'
import { type Guess, speltAlike } from './guesses.ts'

/** A difference that the linguist does not count as an error: rules, in the notation of sound laws, that erase it. */
export interface Equivalence {
  id: number
  name: string
  rules: string
}

/** One wrong proposal that the linguist accepts. It holds for as long as the set's protoform is spelt the same. */
export interface AcceptedError {
  set: number
  protoform: string
  proposal: string
  category: string
}

/** Why a wrong proposal is acceptable. */
export interface Excuse {
  /** `pardon` is the command line's word for an accepted error. */
  by: 'pardon' | 'equivalence'
  /** The accepted error's category, or the names of the equivalences that it takes. */
  category: string
}

/** The acceptable errors of Dinu et al. (2024, section 5). */
export class Leniency {
  readonly isEmpty: boolean
  readonly #acceptedErrors: Map<string, string>
  readonly #phonology: Phonology
  readonly #equivalences: { name: string; laws: Laws }[]
  readonly #levelled = new Map<string, string>()

  /** The rules are read against `inventory`, the proto-language's segments. */
  constructor(
    acceptedErrors: readonly AcceptedError[],
    equivalences: readonly Omit<Equivalence, 'id'>[],
    inventory: Iterable<string>,
    features: FeatureTable,
  ) {
    this.isEmpty = acceptedErrors.length + equivalences.length === 0
    this.#acceptedErrors = new Map(
      acceptedErrors.map(({ set, protoform, proposal, category }) => [
        JSON.stringify([set, protoform, proposal]),
        category,
      ]),
    )
    this.#phonology = new Phonology(inventory, () => features)
    this.#equivalences = equivalences.map(({ name, rules }) => ({
      name,
      laws: parseLaws(rules, this.#phonology),
    }))
  }

  /** Whether one of the first `top` candidates is right or acceptable. */
  covers(guess: Guess, top: number): boolean {
    return guess.candidates
      .slice(0, top)
      .some((word) => speltAlike(word, guess.gold) || this.excuse(guess, word) !== null)
  }

  excuse({ set, gold }: Pick<Guess, 'set' | 'gold'>, proposal: Word): Excuse | null {
    const category = this.#acceptedErrors.get(JSON.stringify([set, gold.join(''), proposal.join('')]))
    if (category !== undefined) return { by: 'pardon', category }
    const all = this.#equivalences.map((_, place) => place)
    const agree = (places: number[]): boolean =>
      places.length > 0 && this.#level(gold, places) === this.#level(proposal, places)
    // Rules pass over boundaries, but a difference in those alone is none that an equivalence names.
    if (!agree(all) || this.#level(gold, []) === this.#level(proposal, [])) return null
    const needed = all.reduce((kept, place) => {
      const fewer = kept.filter((other) => other !== place)
      return agree(fewer) ? fewer : kept
    }, all)
    return { by: 'equivalence', category: needed.map((place) => this.#equivalences[place]!.name).join(' + ') }
  }

  /** The word once the equivalences at those places have applied, in their order. */
  #level(word: Word, places: readonly number[]): string {
    const key = `${places.join()} ${word.join(' ')}`
    if (!this.#levelled.has(key)) {
      const rules = places.flatMap((place) => this.#equivalences[place]!.laws.rules)
      const laws = { phonology: this.#phonology, rules, problem: null }
      this.#levelled.set(key, soundsOf(applyLaws(laws, word).result))
    }
    return this.#levelled.get(key)!
  }
}

/** The paper's equivalences and vowel length, written out for a proto-language with these segments. */
export function usualEquivalences(inventory: Iterable<string>): Omit<Equivalence, 'id'>[] {
  const sounds = [...new Set([...inventory].map(keyOf))]
  const macrons = sounds
    .filter((sound) => /^\p{Ll}\u0304$/u.test(sound))
    .sort()
    .map((sound) => `${sound.normalize('NFC')} > ${sound[0]}`)
  const consonants = sounds
    .filter((sound) => kindOf(sound) === 'consonant' && /^\p{Ll}[\p{L}\p{M}]*$/u.test(sound))
    .filter((sound) => !sound.endsWith('ː'))
    .map((sound) => sound.normalize('NFC'))
    .sort()
  return [
    { name: 'Final -us and -um', rules: 'm > s / {u, ʊ} _ #' },
    { name: 'Geminates', rules: ['Cː > C', ...consonants.map((one) => `${one} ${one} > ${one}`)].join('\n') },
    { name: 'Loss of h', rules: 'h > ∅' },
    { name: 'Vowel length', rules: ['Vː > V', ...macrons].join('\n') },
  ]
}

/** What a `Leniency` is made from, as plain data. */
export type LeniencyRules = [accepted: AcceptedError[], equivalences: Equivalence[], inventory: Set<string>]
