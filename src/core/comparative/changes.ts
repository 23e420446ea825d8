// What each proto-sound becomes in each language: expected from phonetics, and then counted.
import type { Constants } from './constants.ts'
import type { Family, Phone } from './family.ts'
import { changeCost, lossChance, type Sound, tone } from './sounds.ts'
import type { ToneCategory } from './tones.ts'

/** Tables of phones by proto-sounds have a half for sounds within the word, and one for those at its end. */
export class Changes {
  readonly #family: Family
  readonly #sounds: readonly Sound[]

  readonly #given: Constants
  readonly #tones: ReadonlyMap<string, ToneCategory>
  readonly #odds = new Map<Sound, Float64Array>()
  /** By language, the sum of its phones' odds for each proto-sound. */
  readonly #scales: Float64Array[]
  #counts: Float64Array[] = []
  #totals: Float64Array[] = []
  #logs: Float64Array[] = []

  constructor(family: Family, sounds: readonly Sound[], tones: readonly ToneCategory[], given: Constants) {
    this.#family = family
    this.#sounds = sounds
    this.#given = given
    this.#tones = new Map(tones.map((category) => [category.name, category]))
    // A language that lacks a sound has changed it, but the lack may also be chance.
    this.#scales = family.languages.map(() => new Float64Array(sounds.length).fill(0.02))
    for (const phone of family.phones) {
      if (!phone.sound || phone.count === 0) continue
      const [odds, scales] = [this.#oddsOf(phone), this.#scales[phone.language]!]
      for (let sound = 0; sound < odds.length; sound++) scales[sound]! += odds[sound]!
    }
  }

  /** An empty table for `learn`. */
  blank(): Float64Array[] {
    return this.#family.phones.map(() => new Float64Array(2 * this.#sounds.length))
  }

  learn(counts: Float64Array[]): void {
    this.#counts = counts
    this.#logs = []
    this.#totals = this.#family.languages.map(() => new Float64Array(2 * this.#sounds.length))
    counts.forEach((seen, id) => {
      const totals = this.#totals[this.#family.phones[id]!.language]!
      for (let at = 0; at < seen.length; at++) totals[at]! += seen[at]!
    })
  }

  /** The log-probability of a phone, given each proto-sound. */
  logChances(phone: Phone): Float64Array {
    return (this.#logs[phone.id] ??= this.#estimate(phone))
  }

  #estimate(phone: Phone): Float64Array {
    const { length } = this.#sounds
    const { expectation, finalExpectation } = this.#given
    const logs = new Float64Array(2 * length)
    const [seen, totals] = [this.#counts[phone.id], this.#totals[phone.language]]
    const gaps = this.#counts[this.#family.gap(phone.language).id]
    const odds = phone.sound && this.#oddsOf(phone)
    this.#sounds.forEach((sound, within) => {
      const final = within + length
      const kept = (at: number): number => (totals?.[at] ?? 0) - (gaps?.[at] ?? 0)
      const lost = (at: number, worth: number): number =>
        ((gaps?.[at] ?? 0) + worth * lossChance(sound, at === final, this.#given)) /
        ((totals?.[at] ?? 0) + worth)
      const [lostWithin, lostFinally] = [lost(within, expectation), lost(final, finalExpectation)]
      if (!odds) {
        logs[within] = Math.log(lostWithin)
        logs[final] = Math.log(lostFinally)
        return
      }
      const expected = Math.min(1, odds[within]! / (this.#scales[phone.language]?.[within] ?? 1))
      const anywhere =
        ((seen?.[within] ?? 0) + (seen?.[final] ?? 0) + expectation * expected) /
        (kept(within) + kept(final) + expectation)
      const at = (place: number): number =>
        ((seen?.[place] ?? 0) + finalExpectation * anywhere) / (kept(place) + finalExpectation)
      logs[within] = Math.log((1 - lostWithin) * at(within))
      logs[final] = Math.log((1 - lostFinally) * at(final))
    })
    return logs
  }

  #oddsOf(phone: Phone): Float64Array {
    const reflex = phone.sound!
    let odds = this.#odds.get(reflex)
    if (odds) return odds
    odds = Float64Array.from(this.#sounds, (sound) => {
      if (sound.kind !== tone || reflex.kind !== tone)
        return Math.exp(-changeCost(sound, reflex, this.#given))
      const category = this.#tones.get(sound.text)
      return category ? (category.reflexes.get(phone) ?? 0) + 0.1 : sound === reflex ? 2 : 1
    })
    // Those of a tone differ by language.
    if (reflex.kind !== tone) this.#odds.set(reflex, odds)
    return odds
  }
}
