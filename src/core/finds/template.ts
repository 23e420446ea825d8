import type { Recipe } from './recipe.ts'
import { type Coded, none } from './vocabulary.ts'

/** A column and the sound that stands in it. Either may be missing. */
export type Step = [column: number | null, sound: number | null]

/** The table of the last match, a row for each sound. */
let table = new Float64Array(4096)

/**
 * The reflex that a set leads one to expect in a language, with all its uncertainty: a profile in the sense of Durbin et al.
 * (1998, Biological sequence analysis). A word scores the log of how much likelier it is as that reflex than as any word.
 */
export class Template {
  readonly width: number
  /** The log of the chance of each sound in each column, a row for each sound. */
  readonly #logs: Float32Array
  /** For each sound, the best of its row. */
  readonly #peaks: Float32Array
  readonly #losses: number[]
  /** For each place between columns, what it scores to begin or to end there. */
  readonly #entries: number[]
  readonly #exits: number[]
  readonly #insertion: number

  constructor(chances: readonly Float64Array[], { loss, clipping, clippingShare, insertion }: Recipe) {
    const width = (this.width = chances.length)
    const size = chances[0]?.length ?? 0
    this.#insertion = -insertion
    this.#logs = new Float32Array(size * width)
    this.#peaks = new Float32Array(size).fill(-Infinity)
    chances.forEach((column, at) => {
      for (let code = 0; code < size; code++) {
        const log = (this.#logs[code * width + at] = Math.log(column[code]!))
        if (log > this.#peaks[code]!) this.#peaks[code] = log
      }
    })
    this.#losses = chances.map((column) => loss * Math.log(column[none]!))
    const passed = [0]
    for (const each of this.#losses) passed.push(passed.at(-1)! + each)
    const clipped = (lost: number): number => Math.max(lost, clippingShare * lost - clipping)
    this.#entries = passed.map(clipped)
    this.#exits = passed.map((lost) => clipped(passed.at(-1)! - lost))
  }

  /** The same as `score` if that is `floor` or more. It is much quicker for most words that fall short. */
  scoreAbove(word: Coded, floor: number): number {
    const { codes, surprises, before, after } = word
    const peaks = this.#peaks
    const insertion = this.#insertion
    // No word does better than if each of its sounds stood in the column that suits it best.
    let running = 0
    let bound = -Infinity
    for (let at = 0; at < codes.length; at++) {
      const gain = peaks[codes[at]!]! + surprises[at]!
      if (before[at]! > running) running = before[at]!
      running += gain > insertion ? gain : insertion
      if (running + after[at + 1]! > bound) bound = running + after[at + 1]!
    }
    return bound < floor ? -Infinity : this.score(word)
  }

  score({ codes, surprises, before, after }: Coded): number {
    const { width } = this
    const stride = width + 1
    if (table.length < stride * (codes.length + 1)) table = new Float64Array(stride * (codes.length + 1))
    const cells = table
    const logs = this.#logs
    const losses = this.#losses
    const entries = this.#entries
    const exits = this.#exits
    const insertion = this.#insertion
    let best = -Infinity
    for (let column = 0; column <= width; column++) cells[column] = -Infinity
    for (let at = 0; at < codes.length; at++) {
      const row = codes[at]! * width
      const surprise = surprises[at]!
      const start = before[at]!
      const end = after[at + 1]!
      let above = at * stride
      let value = (cells[above + stride] = -Infinity)
      for (let column = 0; column < width; column++, above++) {
        const fresh = start + entries[column]!
        const matched = (cells[above]! > fresh ? cells[above]! : fresh) + logs[row + column]! + surprise
        const inserted = cells[above + 1]! + insertion
        const whole = matched + exits[column + 1]! + end
        if (whole > best) best = whole
        value += losses[column]!
        if (matched > value) value = matched
        if (inserted > value) value = inserted
        cells[above + stride + 1] = value
      }
    }
    return best
  }

  /** The best match, from its first sound to its last. */
  align(word: Coded): Step[] {
    this.score(word)
    const { codes, surprises, before, after } = word
    const cell = (sounds: number, columns: number): number => table[sounds * (this.width + 1) + columns]!
    const fresh = (at: number, column: number): number => before[at]! + this.#entries[column]!
    const matched = (at: number, column: number): number =>
      Math.max(cell(at, column), fresh(at, column)) +
      this.#logs[codes[at]! * this.width + column]! +
      surprises[at]!
    let [at, column, best] = [-1, -1, -Infinity]
    for (const sound of codes.keys())
      for (let place = 0; place < this.width; place++) {
        const whole = matched(sound, place) + this.#exits[place + 1]! + after[sound + 1]!
        if (whole > best) [at, column, best] = [sound, place, whole]
      }
    const steps: Step[] = []
    while (at >= 0) {
      const value = cell(at + 1, column + 1)
      if (steps.length === 0 || value === matched(at, column)) {
        steps.push([column, at])
        if (fresh(at, column) >= cell(at, column)) break
        at--
        column--
      } else if (value === cell(at, column + 1) + this.#insertion) steps.push([null, at--])
      else steps.push([column--, null])
    }
    return steps.reverse()
  }
}
