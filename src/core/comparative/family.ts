// The aligned sets of a family as numbers, and what can be counted in them before anything is reconstructed.
import type { Subgroups } from '../family/node.ts'
import { kindOf } from '../phonology/ipa.ts'
import type { Columns } from './columns.ts'
import { consonant, describe, type Sound, tone, unmarked, vowel } from './sounds.ts'

/** A sound of one language without its marks, or that language's gap. */
export interface Phone {
  id: number
  language: number
  sound: Sound | null
  count: number
}

/** A set as phones. Its tables go by `column * rows + row`. */
export interface Grid {
  columns: Columns
  rows: number
  width: number
  /** By row, the language's number in the family. */
  languages: number[]
  phones: Phone[]
  marked: number[]
  /** Whether a cell is in a morpheme that is marked off, and that another reflex lacks. */
  extra: boolean[]
  /** By column, a bit for each kind of sound in it. */
  kinds: number[]
}

/** For each subgroup that two languages share, so much of what tells them apart is left. */
const leftBySubgroup = 0.8

export class Family {
  readonly grids: Grid[]
  readonly phones: Phone[] = []
  /** By number, the id of each language, and its phones, of which the first is the gap. */
  readonly languages: { id: number; phones: Map<string, Phone> }[] = []
  /** The segments as they are written, by their sound and marks. */
  readonly spellings = new Map<string, string>()
  readonly #numbers = new Map<number, number>()
  readonly #sounds = new Map<string, Sound>()
  readonly #read = new Map<string, { plain: string; marked: number }>()
  readonly #yIsGlide: boolean
  readonly #likeness: number[][]

  constructor(sets: readonly Columns[], subgroups: Subgroups = []) {
    this.#yIsGlide = yIsGlide(sets)
    const ids = new Set(sets.flatMap(({ rows }) => rows.map(({ language }) => language)))
    for (const id of [...ids].sort((one, other) => one - other)) this.#numberOf(id)
    this.grids = sets.map((columns) => this.gridOf(columns))
    for (const { phones } of this.grids) for (const phone of phones) phone.count++
    this.#likeness = this.#measureLikeness(subgroups)
  }

  /** The share of their common columns in which two languages agree, raised where the tree joins them. */
  likeness(one: number, other: number): number {
    return one === other ? 1 : (this.#likeness[one]?.[other] ?? 0.5)
  }

  sound(plain: string): Sound {
    if (!this.#sounds.has(plain)) this.#sounds.set(plain, describe(plain, this.#yIsGlide))
    return this.#sounds.get(plain)!
  }

  read(segment: string): { plain: string; marked: number } {
    let found = this.#read.get(segment)
    if (!found) {
      this.#read.set(segment, (found = unmarked(segment)))
      const key = `${found.marked} ${found.plain}`
      if (!this.spellings.has(key)) this.spellings.set(key, segment)
    }
    return found
  }

  gap(language: number): Phone {
    return this.#phone(language, '')
  }

  gridOf(columns: Columns): Grid {
    const rows = columns.rows.length
    const width = columns.rows[0]?.cells.length ?? 0
    const languages = columns.rows.map(({ language }) => this.#numberOf(language))
    const grid: Grid = { columns, rows, width, languages, phones: [], marked: [], extra: [], kinds: [] }
    const extras = columns.rows.map(({ cells }) => {
      const morphemes = [...new Set(cells.flatMap((cell) => cell?.morpheme ?? []))]
      if (morphemes.length < 2) return []
      return morphemes.filter((morpheme) =>
        columns.rows.some((row) => cells.every((cell, at) => cell?.morpheme !== morpheme || !row.cells[at])),
      )
    })
    for (let column = 0; column < width; column++) {
      let kinds = 0
      columns.rows.forEach(({ cells }, row) => {
        const cell = cells[column]
        const read = cell ? this.read(cell.segment) : null
        const phone = this.#phone(languages[row]!, read?.plain ?? '')
        if (phone.sound) kinds |= 1 << phone.sound.kind
        grid.phones.push(phone)
        grid.marked.push(read?.marked ?? 0)
        grid.extra.push(cell ? extras[row]!.includes(cell.morpheme) : false)
      })
      grid.kinds.push(kinds & (1 << tone) ? 1 << tone : kinds || (1 << consonant) | (1 << vowel))
    }
    return grid
  }

  #numberOf(id: number): number {
    if (!this.#numbers.has(id)) {
      this.#numbers.set(id, this.languages.push({ id, phones: new Map() }) - 1)
      this.gap(this.languages.length - 1)
    }
    return this.#numbers.get(id)!
  }

  #phone(language: number, plain: string): Phone {
    const { phones } = this.languages[language]!
    let phone = phones.get(plain)
    if (!phone) {
      phone = { id: this.phones.length, language, sound: plain ? this.sound(plain) : null, count: 0 }
      phones.set(plain, phone)
      this.phones.push(phone)
    }
    return phone
  }

  #measureLikeness(subgroups: Subgroups): number[][] {
    const size = this.languages.length
    const [same, all] = [new Float64Array(size * size), new Float64Array(size * size)]
    for (const { rows, phones, languages } of this.grids) {
      for (let start = 0; start < phones.length; start += rows) {
        for (let one = 1; one < rows; one++) {
          const { sound } = phones[start + one]!
          for (let other = 0; sound && other < one; other++) {
            const second = phones[start + other]!.sound
            if (!second) continue
            const pair = languages[one]! * size + languages[other]!
            all[pair]!++
            if (sound === second) same[pair]!++
          }
        }
      }
    }
    const proper = subgroups.filter((ids) => this.languages.some(({ id }) => !ids.includes(id)))
    return this.languages.map((first, one) => {
      const own = proper.filter((ids) => ids.includes(first.id))
      return this.languages.map((second, other) => {
        const both = (counts: Float64Array): number =>
          counts[one * size + other]! + counts[other * size + one]!
        const shared = own.filter((ids) => ids.includes(second.id)).length
        return 1 - (1 - (both(same) + 1) / (both(all) + 2)) * leftBySubgroup ** shared
      })
    })
  }
}

/** Many traditions write `y` for the IPA's `j`. It then nearly always stands beside a vowel. */
function yIsGlide(sets: readonly Columns[]): boolean {
  let balance = 0
  for (const { rows } of sets) {
    for (const { cells } of rows) {
      if (!cells.some((cell) => cell?.segment === 'y')) continue
      const word = cells.flatMap((cell) => cell?.segment ?? [])
      const isVowel = (at: number): boolean => kindOf(word[at] ?? '') === 'vowel'
      word.forEach((segment, at) => {
        if (segment === 'y') balance += isVowel(at - 1) || isVowel(at + 1) ? 1 : -4
      })
    }
  }
  return balance > 0
}
