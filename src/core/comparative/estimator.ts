// Reconstruction from aligned sets, by expectation maximisation. docs/methods.md describes it.
import { cached } from '../cache.ts'
import type { Postulate } from '../correspondences/postulates.ts'
import type { Word } from '../lexicon/cognates.ts'
import { sum } from '../math/numbers.ts'
import { analysed } from '../phonology/segments.ts'
import { Changes } from './changes.ts'

import { type Constants, constants } from './constants.ts'
import { loneCells, unexplainedPhones } from './contrasts.ts'
import type { Family, Grid } from './family.ts'
import { earlierVowels, Harmony } from './harmony.ts'
import { Inventory } from './inventory.ts'
import { type Column, countMoves, Lattice, moveOf, moves, type Path, shapesOf, states } from './lattice.ts'
import { chanceOfMarks, Marks, sharesOf } from './marks.ts'
import { postulatedIn } from './postulated.ts'
import { isGlide, isGlottal, type Sound, tone, vowel } from './sounds.ts'
import { isSound } from './stems.ts'
import { toneCategories } from './tones.ts'

const rounds = 3
/** What is left of the chance of anything that a postulate rules out. */
const overruled = 1e-9
/** The least chance of a sound of a given protoform in a column, as a share of the likeliest reading. */
const unforeseen = 1e-7

const tonesOf = cached(toneCategories)
const oldPhonesOf = cached(unexplainedPhones)
const loneCellsOf = cached(loneCells)

export interface Reconstruction {
  segments: Word
  logProbability: number
}

/** What the model makes of one set. */
export interface Reading {
  /** Up to `count` protoforms, the likeliest first. */
  candidates(count: number): Reconstruction[]
  /** The log-probability of any protoform. Its boundaries do not count. */
  score(protoform: Word): number
  /** The first and the last column of the root, by a protoform or else by the best candidate. */
  root(protoform?: Word): [first: number, last: number]
  /** For each column, the chance of each proto-sound. That of none goes by the empty text. */
  sounds(): Map<string, number>[]
}

interface Weighed {
  grid: Grid
  weights: number[]
  lattice: Lattice
  postulated: (string | null)[]
}

/** A known protoform, and its way through a set's columns. */
interface Followed extends Omit<Path, 'sounds'> {
  word: { segment: string; sound: Sound; marked: number; number: number }[]
}

export class Estimator {
  readonly #family: Family
  readonly #postulates: readonly Postulate[]
  readonly #given: Constants
  readonly #inventory: Inventory
  readonly #changes: Changes
  readonly #tokens: number[]
  readonly #kinship: number[][] = []
  #marks: Marks
  #harmony: Harmony | null = null
  #chances: Float64Array
  #shapes = shapesOf(new Float64Array(states * moves))

  constructor(family: Family, postulates: readonly Postulate[] = [], given = constants) {
    this.#family = family
    this.#postulates = postulates
    this.#given = given
    const known = family.grids.flatMap(({ columns }) => soundsIn(columns.protoform ?? []))
    const postulated = postulates.flatMap((one) => [one, ...one.splits].flatMap(({ proto }) => proto || []))
    this.#inventory = new Inventory(family, tonesOf(family), known, postulated, given)
    this.#changes = new Changes(family, this.#inventory.sounds, tonesOf(family), given)
    this.#chances = this.#inventory.chances(null)
    this.#marks = new Marks(given)
    this.#tokens = family.languages.map(({ phones }) =>
      sum([...phones.values()].map(({ sound, count }) => (sound ? count : 0))),
    )
    // The known protoforms speak first, so that their notation is the one that spreads.
    const observed = family.grids.filter(({ columns }) => columns.protoform)
    if (observed.length > 0) this.#learn(observed, false)
    for (let round = 0; round < rounds; round++) this.#learn(family.grids, true)
  }

  read(grid: Grid): Reading {
    const set = this.#weigh(grid)
    const { lattice } = set
    const { sounds } = this.#inventory
    return {
      candidates: (count) => this.#candidates(set, count),
      score: (protoform) => Math.min(0, Math.log(Math.max(1e-300, this.#follow(set, protoform).chance))),
      root: (protoform) => {
        const path = protoform ? this.#follow(set, protoform) : lattice.search(sounds, 1)[0]
        const columns = path?.columns.filter((column) => column >= 0) ?? []
        return [columns[0] ?? 0, Math.min(columns.at(-1) ?? Infinity, grid.width - 1)]
      },
      sounds: () =>
        grid.kinds.map((_, column) => {
          const found = new Map([['', 1]])
          this.#eachSound(lattice, column, undefined, (sound, _isFinal, chance) => {
            const [[text]] = this.#spellings(set, sound, column) as [[string, number]]
            found.set(text, (found.get(text) ?? 0) + chance).set('', Math.max(0, found.get('')! - chance))
          })
          return found
        }),
    }
  }

  #candidates(set: Weighed, count: number): Reconstruction[] {
    const found = new Map<string, number>()
    for (const path of set.lattice.search(this.#inventory.sounds, count)) {
      const spellings = path.sounds.map((sound, place) => this.#spellings(set, sound, path.columns[place]!))
      const best = spellings.map(([first]) => first![0])
      const chance = spellings.reduce((all, [first]) => all * first![1], path.chance)
      const add = (word: Word, share: number): unknown =>
        found.set(word.join(' '), (found.get(word.join(' ')) ?? 0) + chance * share)
      add(best, 1)
      spellings.forEach(
        ([first, second], place) => second && add(best.with(place, second[0]), second[1] / first![1]),
      )
    }
    return [...found]
      .sort((one, other) => other[1] - one[1])
      .slice(0, count)
      .map(([text, chance]) => ({ segments: text.split(' '), logProbability: Math.min(0, Math.log(chance)) }))
  }

  /** A sound with its likeliest marks, and then with the most doubtful of them changed. */
  #spellings({ grid, weights, postulated }: Weighed, sound: number, column: number): [string, number][] {
    const inventory = this.#inventory
    const said = postulated[column]
    if (said && this.#family.read(said).plain === inventory.sounds[sound]!.text) return [[said, 1]]
    const novel = this.#novelAt(grid, column)
    if (novel) return [[novel, 1]]
    const chances = this.#marks.chances(inventory.sounds[sound]!, sharesOf(grid, weights, column))
    const best = chances.reduce((marked, chance, bit) => (chance > 0.5 ? marked | (1 << bit) : marked), 0)
    const doubts = chances.map((chance) => Math.min(chance, 1 - chance))
    const doubt = Math.max(...doubts)
    const variants = doubt > 0.01 ? [best, best ^ (1 << doubts.indexOf(doubt))] : [best]
    return variants.map((marked) => [inventory.spell(sound, marked), chanceOfMarks(chances, marked)])
  }

  /** A segment that all the reflexes in a column share, although the sets that were learned from lack its sound. */
  #novelAt({ rows, phones, columns }: Grid, column: number): string | null {
    const sound = phones[column * rows]?.sound
    if (!sound || sound.kind === tone || this.#inventory.numberOf(sound) >= 0) return null
    const isShared = phones.slice(column * rows, (column + 1) * rows).every((phone) => phone.sound === sound)
    return isShared ? columns.rows[0]!.cells[column]!.segment : null
  }

  /** One round: every column counts as each proto-sound by its chance, and one of a known protoform as what it is. */
  #learn(grids: readonly Grid[], isWhole: boolean): void {
    const { length } = this.#inventory.sounds
    const counts = this.#changes.blank()
    const reconstructed = new Float64Array(length)
    const shapes = new Float64Array(states * moves)
    const marks = new Marks(this.#given)
    const [firstVowel, firstTone] = this.#inventory.starts.slice(vowel) as [number, number]
    const harmony = new Harmony(firstTone - firstVowel)
    for (const grid of grids) {
      const { rows, width, phones, languages, columns } = grid
      // One reflex alone shows no correspondence.
      if (rows < (columns.protoform ? 1 : 2)) continue
      const set = this.#weigh(grid)
      const count = (column: number, sound: number, isFinal: boolean, weight: number): void => {
        reconstructed[sound]! += weight
        if (sound >= firstVowel && sound < firstTone && (column < width || columns.protoform)) {
          for (const cell of earlierVowels(grid)[column] ?? [])
            harmony.observe(phones[cell]!, sound - firstVowel, weight)
        }
        for (let row = 0; row < rows; row++) {
          const phone =
            column >= 0 && column < width ? phones[column * rows + row]! : this.#family.gap(languages[row]!)
          counts[phone.id]![sound + (isFinal ? length : 0)]! += weight
        }
      }
      if (columns.protoform) {
        const { word, columns: places } = this.#follow(set, columns.protoform)
        const kinds = word.map(({ sound }) => sound.kind)
        const last = kinds.findLastIndex((kind) => kind !== tone)
        countMoves(kinds, this.#given.known, shapes)
        word.forEach(({ sound, number, marked }, place) => {
          count(places[place]!, number, place === last, this.#given.known)
          marks.observe(sound, sharesOf(grid, set.weights, places[place]!), marked)
        })
        continue
      }
      for (let column = 0; column <= width; column++) {
        this.#eachSound(set.lattice, column, shapes, (sound, isFinal, chance) =>
          count(column, sound, isFinal, chance),
        )
      }
    }
    this.#changes.learn(counts)
    this.#marks = marks
    this.#harmony = harmony
    this.#shapes = shapesOf(shapes)
    if (isWhole) this.#chances = this.#inventory.chances(reconstructed)
  }

  #eachSound(
    lattice: Lattice,
    column: number,
    shapes: Float64Array | undefined,
    visit: (sound: number, isFinal: boolean, chance: number) => void,
  ): void {
    const taken = lattice.movesAt(column, shapes)
    const { from, to, chances, masses } = lattice.columns[column]!
    for (let at = 0; at < chances.length; at++) {
      if (chances[at] === 0) continue
      const isFinal = at >= to - from
      const sound = isFinal ? at + from - (to - from) : at + from
      const move = moveOf(this.#inventory.sounds[sound]!.kind, isFinal)
      const chance = (taken[move]! * chances[at]!) / masses[move]!
      if (chance > 0.003) visit(sound, isFinal, chance)
    }
  }

  #follow({ grid, weights, lattice }: Weighed, protoform: Word): Followed {
    const { length } = this.#inventory.sounds
    const word = soundsIn(protoform).map((segment) => {
      const { plain, marked } = this.#family.read(segment)
      const sound = this.#family.sound(plain)
      return { segment, sound, marked, number: this.#inventory.numberOf(sound) }
    })
    const shares = lattice.columns.map((_, column) => sharesOf(grid, weights, column))
    const none = sharesOf(grid, weights, -1)
    const path = lattice.follow(
      word.map(({ sound }) => sound.kind),
      (place, column, isFinal) => {
        const { segment, sound, marked, number } = word[place]!
        const ofMarks = chanceOfMarks(this.#marks.chances(sound, shares[column] ?? none), marked)
        if (column < 0) {
          if (number < 0) return unforeseen ** 2
          const at = number + (isFinal ? length : 0)
          const lost = weights.map(
            (weight, row) => weight * this.#changes.logChances(this.#family.gap(grid.languages[row]!))[at]!,
          )
          return ofMarks * this.#chances[number]! * Math.exp(sum(lost)) * this.#given.insertion
        }
        const { from, to, chances, masses } = lattice.columns[column]!
        if (number < 0 && this.#novelAt(grid, column) === segment) return masses[moveOf(sound.kind, isFinal)]!
        const chance = number >= from && number < to ? chances[number - from + (isFinal ? to - from : 0)]! : 0
        const isOfKind = ((grid.kinds[column] ?? 0) >> sound.kind) & 1
        return ofMarks * Math.max(chance, isOfKind ? unforeseen : unforeseen ** 2)
      },
    )
    return { word, ...path }
  }

  #weigh(grid: Grid): Weighed {
    const { kinship, evidence, growth } = this.#given
    // A subgroup is one witness: a language counts less for each one that is like it.
    const shares = grid.languages.map((one) => {
      const known = (this.#kinship[one] ??= [])
      let alike = 0
      for (const other of grid.languages)
        alike += known[other] ??= this.#family.likeness(one, other) ** kinship
      return 1 / alike
    })
    const scale = evidence * sum(shares) ** (growth - 1)
    const weights = shares.map((share) => share * scale)
    const postulated = postulatedIn(grid.columns, this.#postulates)
    // The last column is empty, for a vowel that every language has lost.
    const columns = Array.from({ length: grid.width + 1 }, (_, column) =>
      this.#column(grid, weights, column, postulated[column] ?? null),
    )
    return { grid, weights, postulated, lattice: new Lattice(columns, this.#shapes) }
  }

  #column(grid: Grid, usual: readonly number[], column: number, postulated: string | null): Column {
    const { sounds, starts } = this.#inventory
    const { rows, width, phones, languages } = grid
    const said = postulated
      ? this.#inventory.numberOf(this.#family.sound(this.#family.read(postulated).plain))
      : -1
    const kinds = said >= 0 ? 1 << sounds[said]!.kind : (grid.kinds[column] ?? 1 << vowel)
    const [from, to] = [starts[31 - Math.clz32(kinds & -kinds)]!, starts[32 - Math.clz32(kinds)]!]
    const size = to - from

    const weights = weightsAt(grid, usual, column, this.#given.lone)
    const chances = new Float64Array(kinds === 1 << tone ? size : 2 * size)
    for (let row = 0; row < rows; row++) {
      const phone = column < width ? phones[column * rows + row]! : this.#family.gap(languages[row]!)
      const [logs, weight] = [this.#changes.logChances(phone), weights[row]!]
      for (let at = 0; at < size; at++) chances[at]! += weight * logs[from + at]!
      for (let at = size; at < chances.length; at++)
        chances[at]! += weight * logs[from + at - size + sounds.length]!
    }
    if (this.#harmony && kinds & (1 << vowel)) {
      for (const cell of earlierVowels(grid)[column]!) {
        const [logs, weight] = [
          this.#harmony.logRatios(phones[cell]!),
          this.#given.harmony * usual[cell % rows]!,
        ]
        for (let next = 0, at = starts[vowel]! - from; next < logs.length; next++, at++) {
          chances[at]! += weight * logs[next]!
          chances[at + size]! += weight * logs[next]!
        }
      }
    }
    const skipped = column < width ? this.#skipped(grid, weights, column) : [0, 0, 0]
    let top = Math.max(...skipped)
    for (let at = 0; at < chances.length; at++) if (chances[at]! > top) top = chances[at]!
    const masses = [0, 0, 0, 0, 0]
    const leaps = this.#inventory.leapsTo(phones.slice(column * rows, (column + 1) * rows))
    for (let at = 0; at < chances.length; at++) {
      const [sound, log] = [from + (at < size ? at : at - size), chances[at]! - top]
      let prior = this.#chances[sound]! * (column < width ? 1 : at < size ? 0 : this.#given.unseenVowel)
      if (leaps?.[sound]) prior *= this.#given.leap
      if (postulated !== null) prior *= overruled
      chances[at] = sound === said ? 1 : log < -30 ? 0 : Math.exp(log) * prior
      masses[moveOf(sounds[sound]!.kind, at >= size)]! += chances[at]!
    }
    const scaled = skipped.map((log) =>
      postulated === '' ? 1 : Math.max(1e-20, Math.exp(log - top) * (said >= 0 ? overruled : 1)),
    )
    return { from, to, chances, masses, skipped: scaled as Column['skipped'] }
  }

  /** The log-probability of a column as no proto-sound: before the root, within it and after it. */
  #skipped(grid: Grid, weights: readonly number[], column: number): number[] {
    const given = this.#given
    const { rows, width, phones, extra } = grid
    const old = oldPhonesOf(this.#family)
    let [log, filled, glides, glottals, markedOff, isContrast] = [0, 0, 0, 0, 0, false]
    for (let row = 0; row < rows; row++) {
      const [cell, weight] = [column * rows + row, weights[row]!]
      const phone = phones[cell]!
      const odds = phone.sound
        ? (given.affixed * (phone.count + 1)) / ((this.#tokens[phone.language] ?? 0) + 30)
        : 1
      log += weight * Math.log(odds / (1 + given.affixed))
      if (!phone.sound) continue
      filled += weight
      if (isGlide(phone.sound)) glides += weight
      if (isGlottal(phone.sound)) glottals += weight
      if (extra[cell]) markedOff += weight
      if (old.has(phone) && loneCellsOf(grid).includes(cell)) isContrast = true
    }
    const by = (factor: number, weight: number): number => (filled && weight / filled) * Math.log(factor)
    log +=
      by(given.glideInsertion, glides) + by(given.glottalInsertion, glottals) + by(given.markedOff, markedOff)
    if (isContrast) log += Math.log(given.contrast)
    return [
      column === 0 ? given.prefix : given.longer,
      given.insertion * (rows / 2) ** given.crowd,
      column === width - 1 ? given.suffix : given.longer,
    ].map((chance) => log + Math.log(chance))
  }
}

function soundsIn(word: Word): string[] {
  return word.filter(isSound).map(analysed)
}

/** The languages that have a sound in a column are the only witnesses to which sound it was, and so weigh more. */
function weightsAt(
  { rows, phones }: Grid,
  weights: readonly number[],
  column: number,
  power: number,
): number[] {
  let [all, filled] = [0, 0]
  for (let row = 0; row < rows; row++) {
    all += weights[row]!
    if (phones[column * rows + row]?.sound) filled += weights[row]!
  }
  const factor = (all / filled) ** power
  return weights.map((weight, row) => (phones[column * rows + row]?.sound ? weight * factor : weight))
}
