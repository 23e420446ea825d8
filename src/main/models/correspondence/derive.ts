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

interface Derived {
  word: Spelling
  chance: number
}

/** The `count` likeliest reflexes, best first. Their word shapes move probability among them, and add none. */
export function deriveReflexes(
  sites: readonly Site[],
  daughter: Daughter,
  conditioning: Conditioning,
  shapes: Shapes,
  count: number,
): { word: Spelling; logProbability: number }[] {
  const found = follow(sites, daughter, conditioning, Math.max(width, 2 * count))
  const shaped = found.map((each) => ({ word: each.word, chance: shapedChance(each, shapes) }))
  const scale = sum(found.map(({ chance }) => chance)) / sum(shaped.map(({ chance }) => chance))
  return shaped
    .sort((first, second) => second.chance - first.chance)
    .slice(0, count)
    .map(({ word, chance }) => ({ word, logProbability: Math.log(chance * scale) }))
}

/** The first of `deriveReflexes`. A shape can only lower a word, so few need theirs looked at. */
export function likeliestReflex(
  sites: readonly Site[],
  daughter: Daughter,
  conditioning: Conditioning,
  shapes: Shapes,
): Spelling {
  let best: Derived = { word: [], chance: -1 }
  for (const each of follow(sites, daughter, conditioning, width)) {
    const chance = each.chance > best.chance ? shapedChance(each, shapes) : -1
    if (chance > best.chance) best = { word: each.word, chance }
  }
  return best.word
}

function shapedChance({ word, chance }: Derived, shapes: Shapes): number {
  return chance * Math.exp(shapeWeight * shapes.fit(word))
}

/** The different words that the `limit` likeliest derivations give. */
function follow(
  sites: readonly Site[],
  daughter: Daughter,
  conditioning: Conditioning,
  limit: number,
): Derived[] {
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
  const found: Derived[] = []
  for (const derivation of beam) {
    const word = yieldOf(derivation)
    const same = found.find(
      (other) => other.word.length === word.length && other.word.every((segment, at) => segment === word[at]),
    )
    if (same) same.chance += derivation.score
    else found.push({ word, chance: derivation.score })
  }
  return found
}

function yieldOf(last: Derivation): Spelling {
  const backwards: number[] = []
  for (let step: Derivation | null = last; step; step = step.before) {
    if (secondOf(step.outcome)) backwards.push(secondOf(step.outcome))
    if (step.outcome !== loss) backwards.push(firstOf(step.outcome))
  }
  return backwards.reverse()
}
