// What one language has had, in the sets where it is attested, beside what the other languages show there.
import { Facets } from './facets.ts'
import { type Labels, nothing } from './labels.ts'
import { along, type Direction, directions, Phonotactics } from './phonotactics.ts'
import {
  filledColumns,
  fillingOf,
  kindOfSlot,
  type Row,
  slotKinds,
  testimoniesOf,
  type Testimony,
} from './slots.ts'

/** No more languages than these, the nearest, bear witness for one word. */
const mostWitnesses = 12
/** And only so many for the parts of sounds. */
export const facetWitnesses = 6

/** A precedent is this many numbers: its slot, and the witness's sounds around it, as a `Testimony` has them. */
export const precedentSize = 5

export class Precedents {
  readonly labels: Labels
  /** By slot: what the language has there, and the case that the slot is part of. */
  readonly fillings: number[] = []
  readonly caseOf: number[] = []
  /** A case is one word of the language with its witnesses. */
  readonly cases: { witnesses: Row[]; word: number[]; start: number; end: number }[] = []
  /** By the kind of slot, how often it has had each label. */
  readonly frequencies = Object.values(slotKinds).map(() => new Map<number, number>())
  readonly totals = Object.values(slotKinds).map(() => 0)
  readonly phonotactics: Record<Direction, Phonotactics>
  readonly facets: Facets
  /** The case that counts for nothing at present, else -1. */
  withheld = -1
  readonly #index = new Map<number, Map<number, number[]>>()
  readonly #nearness: ReadonlyMap<number, number>

  /** Each of the sets has a row of the language, and is the case of its own place in the list. */
  constructor(labels: Labels, language: number, sets: readonly (readonly Row[])[]) {
    this.labels = labels
    this.phonotactics = { forward: new Phonotactics(labels), backward: new Phonotactics(labels) }
    this.facets = new Facets(labels)
    this.#nearness = nearnessTo(language, sets)
    for (const rows of sets)
      this.#add(
        rows.find((row) => row.language === language)!,
        this.nearest(rows.filter((row) => row.language !== language)),
      )
  }

  /** The share of the language's sounds that another language foretells. */
  nearness(language: number): number {
    return this.#nearness.get(language) ?? unknownNearness
  }

  nearest<Of extends { language: number }>(rows: readonly Of[]): Of[] {
    return rows
      .toSorted((one, other) => this.nearness(other.language) - this.nearness(one.language))
      .slice(0, mostWitnesses)
  }

  /** The precedents in which a witness has shown this key, one after the other. */
  of(language: number, key: number): readonly number[] {
    return this.#index.get(language)?.get(key) ?? []
  }

  /** Does the work as if one case were unknown. */
  without<Result>(withheld: number, work: () => Result): Result {
    const testimonies = this.#testimoniesOf(this.cases[withheld]!.witnesses)
    this.#count((this.withheld = withheld), -1, testimonies)
    const result = work()
    this.#count(withheld, 1, testimonies)
    this.withheld = -1
    return result
  }

  #add(row: Row, witnesses: Row[]): void {
    const start = this.fillings.length
    const testimonies = this.#testimoniesOf(witnesses)
    for (const label of witnesses.length > 0 ? fillingOf(this.labels, row, filledColumns(witnesses)) : []) {
      this.fillings.push(label)
      this.caseOf.push(this.cases.length)
    }
    for (const { language, key, before, after, far, stretch } of testimonies) {
      const byKey = this.#index.get(language) ?? this.#index.set(language, new Map()).get(language)!
      key.forEach((each, slot) => {
        const found = byKey.get(each) ?? byKey.set(each, []).get(each)!
        found.push(start + slot, before[slot]!, after[slot]!, far[slot]!, stretch[slot]!)
      })
    }
    const word = row.cells.filter((label) => label !== nothing)
    this.cases.push({ witnesses, word, start, end: this.fillings.length })
    this.#count(this.cases.length - 1, 1, testimonies)
  }

  #testimoniesOf(witnesses: readonly Row[]): Testimony[] {
    return witnesses.length > 0 ? testimoniesOf(this.labels, witnesses, filledColumns(witnesses)) : []
  }

  #count(place: number, times: 1 | -1, testimonies: readonly Testimony[]): void {
    const { word, start, end } = this.cases[place]!
    for (const direction of directions) this.phonotactics[direction].count(along(direction, word), times)
    for (const witness of testimonies.slice(0, facetWitnesses))
      for (let slot = 1; slot < end - start; slot += 2)
        this.facets.count(witness, slot, this.fillings[start + slot]!, times)
    for (let slot = start; slot < end; slot++) {
      const [kind, label] = [kindOfSlot(slot - start, end - start), this.fillings[slot]!]
      this.frequencies[kind]!.set(label, (this.frequencies[kind]!.get(label) ?? 0) + times)
      this.totals[kind]! += times
    }
  }
}

const unknownNearness = 0.5
/** How many columns that guess is worth. */
const nearnessPrior = 30

/** Each sound of a witness foretells its commonest partner. Meeting a different one for the first time does not count. */
function nearnessTo(language: number, sets: readonly (readonly Row[])[]): Map<number, number> {
  const tables = new Map<number, Map<number, Map<number, number>>>()
  for (const rows of sets) {
    const target = rows.find((row) => row.language === language)!
    for (const row of rows.filter((each) => each !== target)) {
      const table = tables.get(row.language) ?? tables.set(row.language, new Map()).get(row.language)!
      row.cells.forEach((sound, column) => {
        const partner = target.cells[column]!
        if (sound === nothing && partner === nothing) return
        const partners = table.get(sound) ?? table.set(sound, new Map()).get(sound)!
        partners.set(partner, (partners.get(partner) ?? 0) + 1)
      })
    }
  }
  return new Map(
    [...tables].map(([witness, table]) => {
      let [foretold, all] = [unknownNearness * nearnessPrior, nearnessPrior]
      for (const [sound, partners] of table) {
        for (const count of partners.values()) all += count
        if (sound !== nothing)
          foretold += Math.max(...[...partners].map(([partner, count]) => count - Number(partner !== sound)))
      }
      return [witness, foretold / all]
    }),
  )
}
