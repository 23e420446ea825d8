import type { Site } from '../correspondences/sites.ts'

/** How far a language's sound in a column counts as inherited, from 0 to 1. */
export type Trust = (site: Site, language: number) => number

/** A sound in a column: whose it is, its place in their inventory, and how far it counts. */
interface Cell {
  witness: number
  code: number
  weight: number
}

/** Of a language and a witness: how often each of its sounds meets the witness, the witness's own chances, and their logs given each sound. */
type PairTable = Record<'shared' | 'chances' | 'logs', Float64Array>

/** A pair of sounds counts this many times as often as chance would have it, before any is seen. */
const smoothing = 1
/** The witnesses of a column are far from independent, so n of them count as n to this power. */
const independence = 0.5

/**
 * What each language is expected to have in a column, given the other languages, the protoform and the environment: naive
 * Bayes over the pairwise correspondences. A column never counts for itself. Languages are places in `Site.sounds`.
 */
export class Expectations {
  /** The sounds of each language, and then of the protoforms and of the two sides of the environment. */
  readonly inventories: string[][]
  readonly #languages: number
  readonly #codes: Map<string, number>[]
  readonly #columns = new Map<Site, Cell[]>()
  /** The same, by witness. */
  readonly #cells = new Map<Site, (Cell | undefined)[]>()
  readonly #totals: Float64Array[]
  readonly #sizes: number[]
  /** By language and witness; a row for each of the witness's sounds. */
  readonly #pairs: Float64Array[][]
  readonly #tables: PairTable[][]

  constructor(sites: readonly Site[], languages: number, trust: Trust) {
    this.#languages = languages
    this.#codes = Array.from({ length: languages + 3 }, () => new Map<string, number>())
    for (const site of sites) {
      const column = [...site.sounds, site.proto, site.preceding, site.following].map((sound, witness) => {
        if (sound === null) return undefined
        const codes = this.#codes[witness]!
        if (!codes.has(sound)) codes.set(sound, codes.size)
        return { witness, code: codes.get(sound)!, weight: witness < languages ? trust(site, witness) : 1 }
      })
      this.#cells.set(site, column)
      this.#columns.set(
        site,
        column.filter((cell) => cell !== undefined),
      )
    }
    this.inventories = this.#codes.map((codes) => [...codes.keys()])
    this.#totals = this.#codes.map(({ size }) => new Float64Array(size))
    this.#pairs = this.#codes
      .slice(0, languages)
      .map((own) => this.#codes.map(({ size }) => new Float64Array(own.size * size)))
    this.#tables = this.#pairs.map(() => [])
    for (const column of this.#columns.values())
      for (const { witness: language, code, weight } of column) {
        this.#totals[language]![code]! += weight
        if (language >= languages) continue
        const { size } = this.#codes[language]!
        for (const other of column)
          this.#pairs[language]![other.witness]![other.code * size + code]! += weight * other.weight
      }
    this.#sizes = this.#totals.map((totals) => totals.reduce((sum, count) => sum + count, 0))
  }

  /** The place of a sound in the inventory of a language that has it. */
  codeOf(language: number, sound: string): number | undefined {
    return this.#codes[language]!.get(sound)
  }

  /** The share of a language's sounds that are this one. Never 0. */
  shareOf(language: number, sound: string): number {
    return (
      ((this.#totals[language]![this.codeOf(language, sound) ?? -1] ?? 0) + 0.1) /
      (this.#sizes[language]! + 1)
    )
  }

  /** The chance of each sound of a language's inventory in a column, whatever it and `ignored` have there. */
  chancesAt(site: Site, language: number, ignored = language): Float64Array {
    const column = this.#columns.get(site)!
    const own = this.#cells.get(site)![language]
    const totals = this.#totals[language]!
    const { length } = totals
    const scores = new Float64Array(length)
    let witnesses = 0
    for (const { witness, code, weight } of column) {
      if (witness === language || witness === ignored) continue
      const { shared, chances, logs } = this.#tableOf(language, witness)
      const say = witness === this.#languages ? 2 : weight
      witnesses += say
      for (let at = 0; at < length; at++) scores[at]! += say * logs[code * length + at]!
      if (!own) continue
      const place = code * length + own.code
      const self = own.weight * weight
      const others = Math.max(0, this.#pairs[language]![witness]![place]! - self)
      scores[own.code]! +=
        say *
        (Math.log((others + smoothing * chances[code]!) / (shared[own.code]! - self + smoothing)) -
          logs[place]!)
    }
    const scale = Math.max(1, witnesses) ** (independence - 1)
    let sum = 0
    for (let at = 0; at < length; at++)
      sum += scores[at] =
        Math.exp(scale * scores[at]!) * (totals[at]! - (at === own?.code ? own.weight : 0) + 0.1)
    for (let at = 0; at < length; at++) scores[at]! /= sum
    return scores
  }

  /** The chance that a language has `sound` in a column, given only what another has there. */
  chanceBeside(site: Site, language: number, sound: string, other: number): number {
    const cells = this.#cells.get(site)!
    const own = cells[language]
    const given = cells[other]
    const self = (own?.weight ?? 0) * given!.weight
    const code = this.codeOf(language, sound)
    const { length } = this.#totals[language]!
    const both =
      code === undefined
        ? 0
        : this.#pairs[language]![other]![given!.code * length + code]! - (code === own?.code ? self : 0)
    const all = this.#tableOf(other, language).shared[given!.code]! - self
    return (Math.max(0, both) + smoothing * this.shareOf(language, sound)) / (all + smoothing)
  }

  #tableOf(language: number, witness: number): PairTable {
    const known = this.#tables[language]![witness]
    if (known) return known
    const pairs = this.#pairs[language]![witness]!
    const shared = new Float64Array(this.#codes[language]!.size)
    const { length } = shared
    for (let place = 0; place < pairs.length; place++) shared[place % length]! += pairs[place]!
    const chances = Float64Array.from(this.inventories[witness]!, (sound) => this.shareOf(witness, sound))
    const logs = new Float64Array(pairs.length)
    const logShared = shared.map((count) => Math.log(count + smoothing))
    // Most pairs never meet, and share one logarithm.
    for (let row = 0; row < chances.length; row++) {
      const unseen = smoothing * chances[row]!
      const logUnseen = Math.log(unseen)
      for (let at = 0, place = row * length; at < length; at++, place++)
        logs[place] = (pairs[place] === 0 ? logUnseen : Math.log(pairs[place]! + unseen)) - logShared[at]!
    }
    return (this.#tables[language]![witness] = { shared, chances, logs })
  }
}
