// How near two meanings are, by the words of their glosses and by what the project's sets already join.
import { cached } from '../cache.ts'
import type { HeldForm, HeldSet } from './holdings.ts'

/** How the reflexes of a set are taken to divide: a word of its glosses, a meaning that another set joins to it, any other. */
const parts = { shared: 0.35, joined: 0.15, other: 0.5 }
/** Meaning never counts for more than two well-matched sounds do. */
export const mostNearness = 150
/** A word that is in more glosses than this, such as "of", tells nothing. */
const commonShare = 0.03
const commonCount = 12

/** Why two meanings are near. `via` is the set that joins two different words. */
export interface Link {
  word: string
  own: string
  via: number | null
}

/** `factor` is how much likelier such a meaning is in a reflex than in any word. It averages 1 at most. */
export interface Nearness {
  factor: number
  link: Link | null
}

/** A Han sign is a word. A single letter is none. */
const wordPattern = /\p{Ideographic}|[[\p{L}\p{M}]--\p{Ideographic}]{2,}/gv

export function wordsOf(gloss: string): string[] {
  const words = gloss.normalize().toLowerCase().match(wordPattern) ?? []
  return words.length > 1 ? [...new Set(words)] : words
}

/** The meanings that a set and its members have, each as its words. */
const meaningsOf = cached(({ gloss, forms }: HeldSet): string[][] =>
  [...new Set([gloss, ...forms.map((form) => form.gloss)].flatMap((text) => text.split(/[;,/]/)))]
    .map(wordsOf)
    .filter(({ length }) => length > 0),
)

export const wordsOfSet = cached((set: HeldSet): string[] => [...new Set(meaningsOf(set).flat())])

/** Some glosses, by their words. They go by their places in the list. */
export class Glosses {
  readonly words: readonly (readonly string[])[]
  readonly #places = new Map<string, number[]>()
  readonly #size: number

  constructor(words: readonly (readonly string[])[]) {
    this.words = words
    this.#size = words.filter(({ length }) => length > 0).length
    words.forEach((own, at) => {
      for (const word of own) (this.#places.get(word) ?? this.#places.set(word, []).get(word)!).push(at)
    })
  }

  static of(forms: readonly HeldForm[]): Glosses {
    return new Glosses(forms.map(({ gloss }) => wordsOf(gloss)))
  }

  having(word: string): readonly number[] {
    return this.#places.get(word) ?? []
  }

  shareOf(word: string): number {
    return this.having(word).length / Math.max(1, this.#size)
  }

  isCommon(word: string): boolean {
    return this.having(word).length > commonCount && this.shareOf(word) > commonShare
  }

  /** Whether two glosses share a word that tells something, unlike “to” or “kind”. */
  overlap(some: readonly string[], others: readonly string[]): boolean {
    return some.some((word) => others.includes(word) && !this.isCommon(word))
  }
}

/** The words that a reflex of a set may be glossed with, each with its share of the expectation. */
export type Field = ReadonlyMap<string, Link & { weight: number }>

/** The meanings of all sets. */
export class Meanings {
  readonly glosses: Glosses
  readonly #sets: readonly HeldSet[]
  readonly #fields = new Map<HeldSet, Field>()

  constructor(sets: readonly HeldSet[]) {
    this.#sets = sets
    this.glosses = new Glosses(sets.map(wordsOfSet))
  }

  fieldOf(set: HeldSet): Field {
    return this.#fields.get(set) ?? this.#fields.set(set, this.#field(set)).get(set)!
  }

  /** How near a gloss with these words is to a set's meaning. It is one of `among`. */
  nearness(set: HeldSet, words: readonly string[], among: Glosses): Nearness {
    const field = this.fieldOf(set)
    if (field.size === 0 || words.length === 0) return { factor: 1, link: null }
    let [factor, most, link]: [number, number, Link | null] = [parts.other, 0, null]
    for (const word of words) {
      const found = field.get(word)
      if (!found || among.isCommon(word)) continue
      // Either list may be too short to show that a word is frequent.
      const gain =
        found.weight / Math.max(Math.min(among.shareOf(word), commonShare), this.glosses.shareOf(word))
      factor += gain
      if (gain > most) [most, link] = [gain, { word, own: found.own, via: found.via }]
    }
    return { factor: Math.min(factor, mostNearness), link }
  }

  #field(set: HeldSet): Field {
    const telling = (words: readonly string[]): string[] =>
      words.filter((word) => !this.glosses.isCommon(word))
    const shared = telling(wordsOfSet(set))
    const joined = new Map<string, Link>()
    for (const own of shared)
      for (const at of this.glosses.having(own)) {
        const other = this.#sets[at]!
        // Only a meaning of one word is plain enough to be joined to another.
        const plain = meaningsOf(other).flatMap((words) =>
          telling(words).length === 1 ? telling(words) : [],
        )
        if (!plain.includes(own)) continue
        for (const word of plain) if (!shared.includes(word)) joined.set(word, { word, own, via: other.set })
      }
    const field = new Map<string, Link & { weight: number }>()
    for (const word of shared)
      field.set(word, { word, own: word, via: null, weight: parts.shared / shared.length })
    for (const [word, link] of joined)
      field.set(word, { ...link, weight: parts.joined / Math.max(joined.size, shared.length) })
    return field
  }
}
