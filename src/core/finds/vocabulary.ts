import type { Word } from '../lexicon/cognates.ts'
import type { Random } from '../math/random.ts'
import { analysed, isBoundary } from '../phonology/segments.ts'
import type { Recipe } from './recipe.ts'

/** Sounds beyond these are not compared. */
const longestWord = 40
/** The code of a gap, and of the edge of a word. */
export const none = 0

/** A word as it is matched. */
export interface Coded {
  codes: number[]
  /** For each sound, how much of a coincidence it would be, in nats. */
  surprises: number[]
  /** For each place between sounds, what it scores to leave over all before it, or all after it. */
  before: number[]
  after: number[]
}

/** How often each sound follows some others. */
interface Followers {
  total: number
  counts: Map<number, number>
}

const isSound = (segment: string): boolean => !isBoundary(segment) && analysed(segment) !== ''

export const hasSound = (segments: Word): boolean => segments.some(isSound)

/** The chance that a word goes on as it did after the same sounds before: a reduplication. */
const repeats = [0, 0.08, 0.6]

/** The sounds of a language, and what any word of it is like: a trigram model, with Witten and Bell's smoothing. */
export class Vocabulary {
  /** The first is the gap. */
  readonly inventory = ['']
  /** The share of each among all sounds. */
  readonly shares: Float64Array
  readonly #codes = new Map([['', none]])
  /** The code of each segment as it is written. That of a boundary is `none`. */
  readonly #tokens = new Map<string, number>()
  /** By the sound before, and by the two before. */
  readonly #followers = new Map<number, Followers>()
  /** By trigram. */
  readonly #chances = new Map<number, number>()
  readonly #recipe: Recipe

  constructor(words: readonly Word[], recipe: Recipe) {
    this.#recipe = recipe
    for (const word of words)
      for (const token of word) {
        if (this.#tokens.has(token)) continue
        const sound = isSound(token) ? analysed(token) : ''
        if (!this.#codes.has(sound)) this.#codes.set(sound, this.inventory.push(sound) - 1)
        this.#tokens.set(token, this.#codes.get(sound)!)
      }
    const size = this.inventory.length
    const trigrams = new Map<number, number>()
    for (const word of words) {
      const codes = this.placesOf(word).map((at) => this.#tokens.get(word[at]!)!)
      for (let at = 0; at <= codes.length; at++) {
        const trigram = this.#trigram(codes, at)
        trigrams.set(trigram, (trigrams.get(trigram) ?? 0) + 1)
      }
    }
    const counts = new Float64Array(size)
    for (const [trigram, count] of trigrams) {
      const code = trigram % size
      counts[code]! += count
      for (const context of this.#contexts(trigram)) {
        let followers = this.#followers.get(context)
        if (!followers) this.#followers.set(context, (followers = { total: 0, counts: new Map() }))
        followers.total += count
        followers.counts.set(code, (followers.counts.get(code) ?? 0) + count)
      }
    }
    const total = counts.reduce((sum, count) => sum + count, 0)
    this.shares = counts.map((count) => count / total)
  }

  /** The places of those segments of a word that are sounds of the language. */
  placesOf(segments: Word): number[] {
    const places: number[] = []
    for (let at = 0; at < segments.length && places.length < longestWord; at++)
      if (this.#codeOfToken(segments[at]!) !== none) places.push(at)
    return places
  }

  codeOf(sound: string): number | undefined {
    return this.#codes.get(sound)
  }

  /** A word of this language. An affix that is marked off by a boundary costs nothing to begin. */
  read(segments: Word): Coded {
    const places = this.placesOf(segments)
    return this.#coded(
      places.map((at) => this.#codeOfToken(segments[at]!)),
      (at) => places[at]! > places[at - 1]! + 1,
    )
  }

  /** A word that the language might have had. */
  invent(random: Random): Coded {
    const codes: number[] = []
    while (codes.length < longestWord) {
      const { total, counts } = this.#followers.get(this.#contexts(this.#trigram(codes, codes.length))[1])!
      let left = random.int(total)
      const [code] = counts.entries().find(([, count]) => (left -= count) < 0)!
      if (code === none) break
      codes.push(code)
    }
    return this.#coded(codes, () => false)
  }

  /** A cognate part comes with its tokens already analysed. */
  #codeOfToken(token: string): number {
    return this.#tokens.get(token) ?? this.#codes.get(token) ?? none
  }

  #trigram(codes: readonly number[], at: number): number {
    const size = this.inventory.length
    const [first, second] = [at > 1 ? codes[at - 2]! : none, at > 0 ? codes[at - 1]! : none]
    return (first * size + second) * size + (at < codes.length ? codes[at]! : none)
  }

  #contexts(trigram: number): [short: number, long: number] {
    const size = this.inventory.length
    const pair = Math.floor(trigram / size)
    return [pair % size, size + pair]
  }

  #chanceOf(trigram: number): number {
    const known = this.#chances.get(trigram)
    if (known !== undefined) return known
    const code = trigram % this.inventory.length
    let chance = this.shares[code]!
    for (const context of this.#contexts(trigram)) {
      const followers = this.#followers.get(context)
      if (!followers) continue
      // The word is itself among those counted.
      const { total, counts } = followers
      const kinds = counts.size + 2
      chance = (Math.max(0, (counts.get(code) ?? 0) - 1) + kinds * chance) / (total - 1 + kinds)
    }
    this.#chances.set(trigram, chance)
    return chance
  }

  #surprise(codes: readonly number[], at: number): number {
    const code = codes[at]!
    const chance = this.#chanceOf(this.#trigram(codes, at))
    let repeated = 0
    for (let from = 1; from < at - 1; from++)
      if (codes[from] === code && codes[from - 1] === codes[at - 1])
        repeated = Math.max(repeated, from > 1 && codes[from - 2] === codes[at - 2] ? 2 : 1)
    return -Math.log(chance + repeats[repeated]! * (1 - chance))
  }

  #coded(codes: number[], isMarked: (place: number) => boolean): Coded {
    const { affix, affixShare } = this.#recipe
    const surprises = codes.map((_, at) => this.#surprise(codes, at))
    const total = surprises.reduce((sum, surprise) => sum + surprise, 0)
    const [before, after]: [number[], number[]] = [[], []]
    for (let at = 0, passed = 0; at <= codes.length; passed += surprises[at++] ?? 0) {
      const opening = isMarked(at) ? 0 : affix
      before.push(at === 0 ? 0 : -opening - affixShare * passed)
      after.push(at === codes.length ? 0 : -opening - affixShare * (total - passed))
    }
    return { codes, surprises, before, after }
  }
}
