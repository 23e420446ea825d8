import { cached } from '../cache.ts'
import { Random } from '../math/random.ts'
import { similarityOf, type Sound, soundOf } from '../phonology/sound-classes.ts'
import type { Cell, Column } from './columns.ts'
import type { Recipe } from './recipe.ts'
import { none, type Vocabulary } from './vocabulary.ts'

const epochs = 3
/** Of a language with more reflexes, only so many are learned from. */
const mostSets = 2000

/** What a column says, whichever language is asked about: its sounds with their shares, and features with their values. */
interface Evidence {
  sounds: [sound: string, share: number][]
  features: [name: string, value: number][]
}

/** The same for one language. */
interface Clues {
  /** The chance of each slot, by likeness alone. */
  prior: Float64Array
  weights: Float64Array[]
  values: number[]
}

const keyOf = ({ sound, place }: Cell): string => sound || ` ${place}`

/** What most of the members have, which may be a gap. */
const consensusOf = cached((column: Column): string => {
  const kinds = [...Map.groupBy(column, ({ sound }) => sound)]
  return kinds.reduce((most, kind) => (kind[1].length > most[1].length ? kind : most))[0]
})

function evidenceOf(
  columns: readonly Column[],
  at: number,
  cells: Column,
  { environment, consensus }: Recipe,
): Evidence {
  function beside(step: number): string {
    for (let place = at + step; columns[place]; place += step)
      if (consensusOf(columns[place]!)) return consensusOf(columns[place]!)
    return '#'
  }
  const [left, right] = [`${beside(-1)}_`, `_${beside(1)}`]
  const { sounds, features }: Evidence = { sounds: [], features: [] }
  for (const [key, alike] of Map.groupBy(cells, keyOf)) {
    const share = alike.length / cells.length
    sounds.push([alike[0]!.sound, share])
    features.push(
      [key, consensus * share],
      [`${key} / ${right}`, environment * share],
      [`${key} / ${left}`, environment * share],
    )
    for (const { language } of alike) features.push([`${language}: ${key}`, 1 / Math.sqrt(cells.length)])
  }
  features.push([`/ ${right}`, environment], [`/ ${left}`, environment])
  return { sounds, features }
}

const evidenceIn = cached((columns: readonly Column[], recipe: Recipe) =>
  columns.map((column, at) => evidenceOf(columns, at, column, recipe)),
)

/**
 * What one language is expected to have in each column of a set. It starts from the likeness of sounds, so that it serves a
 * language with no known reflex. A multinomial regression on the other members and the environment then corrects that.
 */
export class Reflexes {
  readonly #vocabulary: Vocabulary
  readonly #recipe: Recipe
  readonly #sounds: Sound[]
  readonly #likes = new Map<string, Float64Array>()
  /** For each sound, the place of its weight. Those that no set shows, which in a dictionary may be hundreds, share the first. */
  readonly #slots: Int32Array
  readonly #width: number
  /** By feature, a weight for each slot, and then AdaGrad's sum. */
  readonly #weights = new Map<string, Float64Array>()

  constructor(language: number, vocabulary: Vocabulary, sets: readonly Column[][], recipe: Recipe) {
    this.#vocabulary = vocabulary
    this.#recipe = recipe
    this.#sounds = vocabulary.inventory.map(soundOf)
    const random = new Random(1)
    const known = sets.filter(([first]) => first?.some((cell) => cell.language === language))
    const examples = random
      .shuffled(known)
      .slice(0, mostSets)
      .flatMap((columns) =>
        columns.flatMap((column, at) => {
          const others = column.filter((cell) => cell.language !== language)
          const code = vocabulary.codeOf(column.find((cell) => cell.language === language)!.sound)
          if (code === undefined || !others.some(({ sound }) => sound)) return []
          return { code, evidence: evidenceOf(columns, at, others, recipe) }
        }),
      )
    const seen = [...new Set(examples.map(({ code }) => code))]
    this.#slots = Int32Array.from(this.#sounds, (_, code) => seen.indexOf(code) + 1)
    this.#width = seen.length + 1
    for (const { evidence } of examples)
      for (const [name] of evidence.features)
        if (!this.#weights.has(name)) this.#weights.set(name, new Float64Array(this.#width + 1))
    const lessons = examples.map(({ code, evidence }) => ({
      slot: this.#slots[code]!,
      clues: this.#clues(evidence),
    }))
    for (let epoch = 0; epoch < epochs; epoch++)
      for (const { slot, clues } of random.shuffled(lessons)) this.#learn(clues, slot)
  }

  /** For each column, the chance of each sound of the language's inventory. */
  chances(columns: readonly Column[]): Float64Array[] {
    const { irregular } = this.#recipe
    const { shares } = this.#vocabulary
    return evidenceIn(columns, this.#recipe).map((evidence) => {
      const chances = this.#priorOf(evidence)
      const clues = this.#clues(evidence, chances)
      const learned = predicted(clues)
      for (let code = 0; code < chances.length; code++) {
        const slot = this.#slots[code]!
        const chance = (chances[code]! * learned[slot]!) / clues.prior[slot]!
        chances[code] = (1 - irregular) * chance + irregular * shares[code]!
      }
      return chances
    })
  }

  #learn(clues: Clues, slot: number): void {
    const errors = predicted(clues)
    const size = errors.length
    errors[slot]!--
    let squares = 0
    for (let at = 0; at < size; at++) squares += errors[at]! * errors[at]!
    for (let clue = 0; clue < clues.weights.length; clue++) {
      const weights = clues.weights[clue]!
      const value = clues.values[clue]!
      weights[size]! += value * value * squares
      const step = (this.#recipe.rate * value) / Math.sqrt(0.25 + weights[size]! / 8)
      for (let at = 0; at < size; at++) weights[at]! -= step * errors[at]!
    }
  }

  #priorOf({ sounds }: Evidence): Float64Array {
    const prior = new Float64Array(this.#sounds.length)
    for (const [sound, share] of sounds) {
      const likes = this.#likesOf(sound)
      for (let code = 0; code < prior.length; code++) prior[code]! += share * likes[code]!
    }
    return prior
  }

  #clues(evidence: Evidence, bySound = this.#priorOf(evidence)): Clues {
    const prior = new Float64Array(this.#width)
    for (let code = 0; code < bySound.length; code++) prior[this.#slots[code]!]! += bySound[code]!
    const clues: Clues = { prior, weights: [], values: [] }
    for (const [name, value] of evidence.features) {
      const weights = this.#weights.get(name)
      if (!weights) continue
      clues.weights.push(weights)
      clues.values.push(value)
    }
    return clues
  }

  /** What answers to a sound of another language if nothing is known but the sounds themselves. */
  #likesOf(segment: string): Float64Array {
    const known = this.#likes.get(segment)
    if (known) return known
    const given = soundOf(segment)
    const likes = this.#vocabulary.shares.map((share, code) => {
      if (code === none) return 0
      const similarity = segment === '' ? 0 : similarityOf(given, this.#sounds[code]!)
      return Math.sqrt(share) * Math.exp(this.#recipe.likeness * similarity)
    })
    const isWeak = given.kind === 'glide' || given.soundClass === 'laryngeal'
    const lost = segment === '' ? 0.9 : isWeak ? 0.2 : 0.08
    const total = likes.reduce((sum, like) => sum + like, 0)
    const chances = likes.map((like, code) => (code === none ? lost : ((1 - lost) * like) / total))
    this.#likes.set(segment, chances)
    return chances
  }
}

function predicted({ prior, weights, values }: Clues): Float64Array {
  const size = prior.length
  const chances = new Float64Array(size)
  for (let clue = 0; clue < weights.length; clue++) {
    const row = weights[clue]!
    const value = values[clue]!
    for (let at = 0; at < size; at++) chances[at]! += value * row[at]!
  }
  let total = 0
  for (let at = 0; at < size; at++) total += chances[at] = prior[at]! * Math.exp(chances[at]!)
  for (let at = 0; at < size; at++) chances[at]! /= total
  return chances
}
