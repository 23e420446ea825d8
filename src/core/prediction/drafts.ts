// A word as far as it has been filled in, and the evidence that this gives for the next slot.
import { sum } from '../math/numbers.ts'
import { nothing } from './labels.ts'
import { logScaled } from './ngrams.ts'
import { type Slot, slotFeatures } from './options.ts'
import { along, type Direction, phonotacticFeatures, type Phonotactics } from './phonotactics.ts'
import type { Precedents } from './precedents.ts'
import { slotKinds } from './slots.ts'

export interface Draft {
  /** In the direction in which it is filled in. */
  word: readonly number[]
  /** The witnesses' weights, moved toward those that the word has followed so far. */
  trust: readonly number[]
  /** The same, by the last slot alone. */
  recent: readonly number[]
  /** Whether that was a column and was left empty, and whether it went against the witnesses' favourite. */
  skipped: boolean
  strayed: boolean
}

export const featureCount = slotFeatures + phonotacticFeatures + 7

function normalised(weights: readonly number[]): number[] {
  const total = sum(weights)
  return weights.map((weight) => weight / total)
}

/** One way through a word's slots. */
export class Pass {
  /** In the order in which they are filled. */
  readonly slots: readonly Slot[]
  readonly start: Draft
  readonly #partsOf: (label: number) => readonly number[]
  readonly #phonotactics: Phonotactics

  constructor(
    precedents: Precedents,
    direction: Direction,
    slots: readonly Slot[],
    weights: readonly number[],
  ) {
    this.slots = along(direction, slots)
    this.start = { word: [], trust: weights, recent: weights, skipped: false, strayed: false }
    this.#partsOf = (label) => along(direction, precedents.labels.parts[label]!)
    this.#phonotactics = precedents.phonotactics[direction]
  }

  extended(draft: Draft, slot: Slot, label: number): Draft {
    const isColumn = slot.kind === slotKinds.column
    if (!isColumn && label === nothing && slot.favourite === nothing) return draft
    const chances = slot.chances[slot.options.indexOf(label)]
    const fit = (at: number): number => (chances?.[at] ?? 0) + 0.03
    return {
      word: [...draft.word, ...this.#partsOf(label)],
      trust: normalised(draft.trust.map((weight, at) => weight * Math.sqrt(fit(at)))),
      recent: normalised(this.start.trust.map((weight, at) => Math.sqrt(weight * fit(at)) * fit(at))),
      skipped: isColumn && label === nothing,
      strayed: label !== slot.favourite,
    }
  }

  /** For each option of a slot, the features that follow those of the slot itself. */
  features(draft: Draft, place: number): number[][] {
    const { options, chances, own } = this.slots[place]!
    const next = this.slots.find(({ favourite }, at) => at > place && favourite !== nothing)
    const follower = next ? this.#partsOf(next.favourite)[0]! : nothing
    const features = this.#phonotactics.features(draft.word, options.map(this.#partsOf), follower)
    options.forEach((label, option) => {
      let [trusted, recent, copied] = [0, 0, 0]
      chances[option]!.forEach((chance, at) => {
        trusted += draft.trust[at]! * chance
        recent += draft.recent[at]! * chance
        if (own[at] === label) copied += draft.recent[at]!
      })
      features[option]!.push(
        logScaled(trusted),
        logScaled(recent),
        copied,
        Number(draft.word.includes(label)),
        Number(draft.skipped),
        Number(draft.strayed),
        Number(follower === nothing),
      )
    })
    return features
  }
}
