// The hidden Markov model over one set's columns. Each is a proto-sound, or else an affix or an insertion.
import { consonant, type Sound, tone, vowel } from './sounds.ts'

/** Before the root; after one consonant or several, one vowel or several; after the last sound, and after its tone. */
export const [before, afterC, afterCC, afterV, afterVV, ended, closed] = [0, 1, 2, 3, 4, 5, 6]
export const states = 7

/** A move emits a consonant or a vowel that is not the last, or one that is, or a tone, or nothing. */
export const moveOf = (kind: number, isFinal: boolean): number =>
  kind === tone ? 4 : kind + (isFinal ? 2 : 0)
export const [toneMove, skip] = [4, 5]
export const moves = 6

/** By state and move; -1 where there is no such move. */
const successors = Int8Array.from({ length: states * moves }, (_, at) => {
  const [state, move] = [Math.floor(at / moves), at % moves]
  if (move === skip) return state
  if (move === toneMove) return state === before || state === closed ? -1 : state === ended ? closed : state
  if (state >= ended) return -1
  if (move === consonant) return state === afterC || state === afterCC ? afterCC : afterC
  if (move === vowel) return state === afterV || state === afterVV ? afterVV : afterV
  return ended
})

/** What one column could be. All chances are on a scale of the column's own. */
export interface Column {
  /** The numbers of the proto-sounds that it could be, from and up to. */
  from: number
  to: number
  /** For each of those, its chance with the reflexes: within the word, and then at its end. */
  chances: Float64Array
  /** Their sums by move. */
  masses: number[]
  /** The chance that it is no proto-sound: before the root, within it, and after it. */
  skipped: [number, number, number]
}

/** A protoform as the numbers of its sounds, each with its column, or -1 if every reflex has lost it. */
export interface Path {
  sounds: number[]
  columns: number[]
  chance: number
}

export class Lattice {
  readonly total: number
  readonly #forward: Float64Array
  readonly #backward: Float64Array
  readonly columns: readonly Column[]
  readonly #shapes: Float64Array

  /** `shapes` has the chance of each move in each state. */
  constructor(columns: readonly Column[], shapes: Float64Array) {
    this.columns = columns
    this.#shapes = shapes
    const end = columns.length * states
    const forward = (this.#forward = new Float64Array(end + states))
    const backward = (this.#backward = new Float64Array(end + states))
    forward[before] = backward[end + ended] = backward[end + closed] = 1
    for (let at = 0; at < end; at++) {
      const state = at % states
      if (forward[at] === 0) continue
      const column = columns[(at - state) / states]!
      for (let move = 0; move < moves; move++) {
        const next = successors[state * moves + move]!
        if (next >= 0) forward[at - state + states + next]! += forward[at]! * this.#step(column, state, move)
      }
    }
    for (let at = end - 1; at >= 0; at--) {
      const state = at % states
      if (forward[at] === 0) continue
      const column = columns[(at - state) / states]!
      for (let move = 0; move < moves; move++) {
        const next = successors[state * moves + move]!
        if (next >= 0)
          backward[at]! += this.#step(column, state, move) * backward[at - state + states + next]!
      }
    }
    this.total = backward[before]!
  }

  /** The chance of each move at a column. Those of each state are added to `counts`. */
  movesAt(column: number, counts?: Float64Array): number[] {
    const chances = [0, 0, 0, 0, 0, 0]
    for (let state = 0; state < states && this.total > 0; state++) {
      const here = this.#forward[column * states + state]! / this.total
      for (let move = 0; here > 0 && move < moves; move++) {
        const next = successors[state * moves + move]!
        if (next < 0) continue
        const onward = this.#backward[(column + 1) * states + next]!
        const chance = here * this.#step(this.columns[column]!, state, move) * onward
        chances[move]! += chance
        if (counts) counts[state * moves + move]! += chance
      }
    }
    return chances
  }

  /** The likeliest protoforms, by a beam search that knows what the remaining columns are worth. */
  search(sounds: readonly Sound[], count: number): Path[] {
    type Partial = Path & { state: number; key: string; promise: number }
    let beam: Partial[] = [{ sounds: [], columns: [], chance: 1, state: before, key: '', promise: 1 }]
    this.columns.forEach((column, place) => {
      const { from, to, chances, masses } = column
      const taken = this.movesAt(place)
      const options = [{ sound: -1, move: skip, chance: 1, share: taken[skip]! }]
      chances.forEach((chance, at) => {
        const sound = from + (at % (to - from))
        const move = moveOf(sounds[sound]!.kind, at >= to - from)
        const share = chance && (taken[move]! * chance) / masses[move]!
        if (share > 1e-9) options.push({ sound, move, chance: chance / masses[move]!, share })
      })
      options.sort((one, other) => other.share - one.share).splice(count + 2)
      const steps = beam.flatMap((path) =>
        options.flatMap(({ sound, move, chance: within }) => {
          const state = successors[path.state * moves + move]!
          const chance = path.chance * this.#step(column, path.state, move) * within
          const promise = state < 0 ? 0 : chance * this.#backward[(place + 1) * states + state]!
          return promise > 0 ? [{ path, sound, state, chance, promise }] : []
        }),
      )
      const grown = new Map<string, Partial>()
      for (const { path, sound, state, chance, promise } of steps.sort(
        (one, other) => other.promise - one.promise,
      )) {
        const key = sound < 0 ? path.key : `${path.key} ${sound}`
        const same = grown.get(state + key)
        if (same) same.chance += chance
        else if (grown.size >= count + 2) break
        else if (sound < 0) grown.set(state + key, { ...path, chance, promise })
        else {
          const [all, columns] = [
            [...path.sounds, sound],
            [...path.columns, place],
          ]
          grown.set(state + key, { sounds: all, columns, chance, state, key, promise })
        }
      }
      beam = [...grown.values()]
    })
    return beam
      .map(({ sounds, columns, chance }) => ({ sounds, columns, chance: chance / this.total }))
      .sort((one, other) => other.chance - one.chance)
  }

  /**
   * The chance of a given protoform, and its likeliest columns. `chanceAt` tells that of its sound at a place in a
   * column, and with the column -1 that it has left no trace.
   */
  follow(
    kinds: readonly number[],
    chanceAt: (place: number, column: number, isFinal: boolean) => number,
  ): Omit<Path, 'sounds'> {
    const last = kinds.findLastIndex((kind) => kind !== tone)
    const width = this.columns.length + 1
    const size = (kinds.length + 1) * width
    const [sums, best, origins] = [new Float64Array(size), new Float64Array(size), new Int32Array(size)]
    sums[0] = best[0] = 1
    const pass = (from: number, to: number, chance: number): void => {
      sums[to]! += sums[from]! * chance
      if (best[from]! * chance <= best[to]!) return
      best[to] = best[from]! * chance
      origins[to] = from
    }
    let state = before
    for (let place = 0; place <= kinds.length; place++) {
      const move = place < kinds.length ? moveOf(kinds[place]!, place === last) : skip
      const shape = this.#shapes[state * moves + move]!
      const lost = move === skip ? 0 : shape * chanceAt(place, -1, place === last)
      for (let column = 0; column < width; column++) {
        const at = place * width + column
        if (column < width - 1) pass(at, at + 1, this.#step(this.columns[column]!, state, skip))
        if (move === skip) continue
        if (column < width - 1) pass(at, at + width + 1, shape * chanceAt(place, column, place === last))
        pass(at, at + width, lost)
      }
      if (successors[state * moves + move]! >= 0) state = successors[state * moves + move]!
    }
    const columns = kinds.map(() => -1)
    for (let at = size - 1; at > 0; at = origins[at]!) {
      if (at - origins[at]! === width + 1) columns[Math.floor(at / width) - 1] = (at % width) - 1
    }
    return { columns, chance: this.total > 0 ? sums[size - 1]! / this.total : 0 }
  }

  #step({ masses, skipped }: Column, state: number, move: number): number {
    if (move === skip) return skipped[state === before ? 0 : state >= ended ? 2 : 1]
    return this.#shapes[state * moves + move]! * masses[move]!
  }
}

/** Adds the moves that spell a word to `counts`. */
export function countMoves(kinds: readonly number[], weight: number, counts: Float64Array): void {
  const last = kinds.findLastIndex((kind) => kind !== tone)
  let state = before
  kinds.forEach((kind, place) => {
    const at = state * moves + moveOf(kind, place === last)
    counts[at]! += weight
    if (successors[at]! >= 0) state = successors[at]!
  })
}

/** The chance of each move in each state. Without counts, consonants and vowels tend to alternate. */
export function shapesOf(counts: Float64Array): Float64Array {
  const shapes = new Float64Array(states * moves).fill(1)
  for (let state = before; state < ended; state++) {
    const expected =
      state === before ? [7, 2.5, 0.05, 0.45] : state < afterV ? [0.6, 5, 0.2, 4.2] : [6, 1, 2, 1]
    const seen = expected.map((prior, move) => prior + counts[state * moves + move]!)
    const total = seen.reduce((sum, count) => sum + count)
    seen.forEach((count, move) => (shapes[state * moves + move] = count / total))
  }
  return shapes
}
