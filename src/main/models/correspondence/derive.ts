import { sum } from '../../../core/math/numbers.ts'
import { firstOf, loss, secondOf, type Outcome, type Spelling } from './alphabet.ts'
import type { Conditioning, Site } from './conditioning.ts'
import type { Daughter } from './daughter.ts'
import { keep } from './search.ts'
import type { Shapes } from './shapes.ts'

/** So many derivations are followed, unless more reflexes are asked for. */
const width = 12

/** How much a language's word shapes count beside its correspondences. */
const shapeWeight = 0.5

/** What the last proto-segment so far yields, after what the others do, and the probability of it all. */
interface Derivation {
  score: number
  outcome: Outcome
  before: Derivation | null
}

/** The `count` likeliest reflexes, best first. Their word shapes move probability among them, and add none. */
export function deriveReflexes(
  sites: readonly Site[],
  daughter: Daughter,
  conditioning: Conditioning,
  shapes: Shapes,
  count: number,
): { word: Spelling; logProbability: number }[] {
  const limit = Math.max(width, 2 * count)
  let beam: Derivation[] = [{ score: 1, outcome: loss, before: null }]
  for (const site of sites) {
    const choice = daughter.choiceOf(site.source)
    const { outcomes, chances } = choice
    const factors = conditioning.factorsAt(site, daughter.index, choice)
    const grown: Derivation[] = []
    let bar = -1
    // The likeliest outcomes come first, and so the bar rises early.
    for (let place = 0; place < outcomes.length; place++) {
      const chance = chances[place]! * factors[place + 1]!
      for (let at = 0; at < beam.length; at++) {
        const before = beam[at]!
        if (before.score * chance <= bar) break
        keep(grown, limit, { score: before.score * chance, outcome: outcomes[place]!, before })
        if (grown.length === limit) bar = grown[limit - 1]!.score
      }
    }
    beam = grown
  }
  const found: { word: Spelling; chance: number; shaped: number }[] = []
  for (const derivation of beam) {
    const word = yieldOf(derivation)
    const same = found.find(
      (other) => other.word.length === word.length && other.word.every((segment, at) => segment === word[at]),
    )
    if (same) same.chance += derivation.score
    else found.push({ word, chance: derivation.score, shaped: 0 })
  }
  for (const each of found) each.shaped = each.chance * Math.exp(shapeWeight * shapes.fit(each.word))
  const scale = sum(found.map(({ chance }) => chance)) / sum(found.map(({ shaped }) => shaped))
  return found
    .sort((first, second) => second.shaped - first.shaped)
    .slice(0, count)
    .map(({ word, shaped }) => ({ word, logProbability: Math.log(shaped * scale) }))
}

function yieldOf(last: Derivation): Spelling {
  const backwards: number[] = []
  for (let step: Derivation | null = last; step; step = step.before) {
    if (secondOf(step.outcome)) backwards.push(secondOf(step.outcome))
    if (step.outcome !== loss) backwards.push(firstOf(step.outcome))
  }
  return backwards.reverse()
}
