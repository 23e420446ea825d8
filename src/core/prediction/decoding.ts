// From the options of the slots to whole words, ranked by their chance and by how near they are to all the others.
import { type EditCosts, weightedDistance } from '../alignment/pairwise.ts'
import { sum } from '../math/numbers.ts'
import { Random } from '../math/random.ts'
import { type Draft, Pass } from './drafts.ts'
import type { Slot } from './options.ts'
import { along, type Direction, directions } from './phonotactics.ts'
import type { Precedents } from './precedents.ts'
import { type Ranker, softmax } from './ranker.ts'

export interface Decoded {
  word: readonly number[]
  /** By the model alone, before calibration. */
  chance: number
  /** The edit distance to the true word that is to be expected. */
  distance: number
  /** What it is ranked by; higher is better. */
  score: number
}

/** `mass` is its chance, and also that of the drafts that were dropped in its favour. */
interface Sample {
  draft: Draft
  mass: number
  chance: number
}

/** A draft of less than one in so many is kept or dropped by lot. */
const samples = 60
/** So many of the likeliest words are compared with all. */
const finalists = 16
/** What one wrong segment costs, in the logarithm of the chance. */
const distanceWeight = 2
const unitCosts: EditCosts<number> = { substitution: (one, other) => Number(one !== other), gap: () => 1 }

/** Systematic resampling, which keeps every likely draft and a fair sample of the rest. */
function sampled(pass: Pass, ranker: Ranker): Sample[] {
  const random = new Random(1)
  let drafts: Sample[] = [{ draft: pass.start, mass: 1, chance: 1 }]
  pass.slots.forEach((slot, place) => {
    if (slot.options.length === 1) return
    const begun = slot.features.map((features) => ranker.begin(features))
    const next: Sample[] = []
    let lot = random.next() / samples
    for (const { draft, mass, chance } of drafts) {
      const scores = pass.features(draft, place).map((each, option) => ranker.score(begun[option]!, each))
      softmax(scores).forEach((share, option) => {
        if (mass * share < 1 / samples) {
          if ((lot -= mass * share) > 0) return
          lot += 1 / samples
        }
        next.push({
          draft: pass.extended(draft, slot, slot.options[option]!),
          mass: Math.max(mass * share, 1 / samples),
          chance: chance * share,
        })
      })
    }
    drafts = next
  })
  return drafts
}

/** The best first. A word of a shape that the language avoids comes only if there is no other. */
export function decode(
  precedents: Precedents,
  rankers: Record<Direction, Ranker>,
  slots: readonly Slot[],
  weights: readonly number[],
): Decoded[] {
  const all = directions.flatMap((direction) =>
    sampled(new Pass(precedents, direction, slots, weights), rankers[direction]).map((sample) => ({
      ...sample,
      word: along(direction, sample.draft.word),
    })),
  )
  const total = sum(all.map(({ mass }) => mass))
  const words = [...Map.groupBy(all, ({ word }) => word.join()).values()].map((alike) => ({
    word: alike[0]!.word,
    mass: sum(alike.map(({ mass }) => mass)) / total,
    chance: sum(alike.map(({ chance }) => chance)) / directions.length,
  }))
  const possible = words.filter(({ word }) => word.length > 0)
  const allowed = possible.filter(({ word }) => precedents.phonotactics.forward.allows(word))
  return (allowed.length > 0 ? allowed : possible)
    .sort((one, other) => other.chance - one.chance)
    .slice(0, finalists)
    .map(({ word, chance }) => {
      const distance = sum(words.map((other) => other.mass * weightedDistance(word, other.word, unitCosts)))
      return { word, chance, distance, score: Math.log(chance) - distanceWeight * distance }
    })
    .sort((one, other) => other.score - one.score)
}
