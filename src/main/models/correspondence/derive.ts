import { sum } from '../../../core/math/numbers.ts'
import { firstOf, loss, secondOf, type Spelling } from './alphabet.ts'
import type { Conditioning, Site } from './conditioning.ts'
import type { Daughter } from './daughter.ts'
import { keep, type Scored } from './search.ts'
import type { Shapes } from './shapes.ts'

/** So many derivations are followed, unless more reflexes are asked for. */
const width = 12

/** How much a language's word shapes count beside its correspondences. */
const shapeWeight = 0.5

/** The `count` likeliest reflexes, best first. Their word shapes move probability among them, and add none. */
export function deriveReflexes(
  sites: readonly Site[],
  daughter: Daughter,
  conditioning: Conditioning,
  shapes: Shapes,
  count: number,
): { word: Spelling; logProbability: number }[] {
  const limit = Math.max(width, 2 * count)
  let beam: Scored<Spelling>[] = [{ item: [], score: 1 }]
  for (const site of sites) {
    const choice = daughter.choiceOf(site.source)
    const factors = conditioning.factorsAt(site, daughter.index, choice)
    const grown: Scored<{ word: Spelling; outcome: number }>[] = []
    for (const { item: word, score: before } of beam) {
      choice.outcomes.forEach((outcome, place) => {
        const score = before * choice.chances[place]! * factors[place + 1]!
        if (score > (grown[limit - 1]?.score ?? -1)) keep(grown, limit, { item: { word, outcome }, score })
      })
    }
    beam = grown.map(({ item: { word, outcome }, score }) => ({
      item:
        outcome === loss
          ? word
          : [...word, firstOf(outcome), ...(secondOf(outcome) ? [secondOf(outcome)] : [])],
      score,
    }))
  }
  const found = [...Map.groupBy(beam, ({ item }) => item.join()).values()].map((derivations) => {
    const word = derivations[0]!.item
    const chance = sum(derivations.map(({ score }) => score))
    return { word, chance, shaped: chance * Math.exp(shapeWeight * shapes.fit(word)) }
  })
  const scale = sum(found.map(({ chance }) => chance)) / sum(found.map(({ shaped }) => shaped))
  return found
    .sort((first, second) => second.shaped - first.shaped)
    .slice(0, count)
    .map(({ word, shaped }) => ({ word, logProbability: Math.log(shaped * scale) }))
}
