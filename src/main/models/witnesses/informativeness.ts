import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { dot } from '../../../core/math/numbers.ts'
import { alignPair } from '../../../core/alignment/pairwise.ts'

/** These bound the work: the sets read for a language, the proto-segments compared, the languages picked one by one. */
const mostSets = 400
const mostSegments = 60
const mostPicks = 100

/** For each proto-segment, how often it yields each segment, or nothing. */
type Outcomes = Map<string, Map<string | null, number>>

/**
 * Orders languages by how well they tell the proto-segments apart. Two proto-segments are confused as far as their
 * reflexes overlap in every language picked so far (the bound of Bhattacharyya 1943 on a classifier's error), and the
 * next language is the one that leaves the least confusion. So one language that keeps *r and *l apart comes before
 * the second of forty that merge them. Without protoforms, the order stays as given.
 */
export function byInformativeness(sets: readonly CognateSet[], languages: readonly number[]): number[] {
  const frequencies = new Map<string, number>()
  for (const segment of sets.flatMap(({ protoform }) => protoform ?? []))
    frequencies.set(segment, (frequencies.get(segment) ?? 0) + 1)
  const common = [...frequencies].sort(([, one], [, other]) => other - one).slice(0, mostSegments)
  const pairs = common.flatMap((one, place) => common.slice(0, place).map((other) => [one, other] as const))
  let confusion = Float64Array.from(pairs, ([[, one], [, other]]) => Math.sqrt(one * other))

  const outcomes = outcomesIn(sets, languages)
  const waiting = languages.map((language) => ({
    language,
    overlaps: Float64Array.from(pairs, ([[one], [other]]) => overlapOf(outcomes.get(language)!, one, other)),
    left: 0,
  }))
  const picked: number[] = []
  while (waiting.length > 0 && picked.length < mostPicks) {
    for (const each of waiting) each.left = dot(confusion, each.overlaps)
    const { language, overlaps } = waiting.sort((one, other) => one.left - other.left).shift()!
    confusion = confusion.map((share, pair) => share * overlaps[pair]!)
    picked.push(language)
  }
  return [...picked, ...waiting.map(({ language }) => language)]
}

function outcomesIn(sets: readonly CognateSet[], languages: readonly number[]): Map<number, Outcomes> {
  const outcomes = new Map(languages.map((language) => [language, new Map() as Outcomes]))
  const read = new Map<number, number>()
  for (const { protoform, reflexes } of sets) {
    if (!protoform) continue
    for (const { language, segments } of reflexes) {
      const [counts, seen] = [outcomes.get(language), read.get(language) ?? 0]
      if (!counts || seen >= mostSets) continue
      read.set(language, seen + 1)
      for (const [source, outcome] of alignPair(protoform, segments)) {
        if (source === null) continue
        const row = counts.get(source) ?? new Map<string | null, number>()
        counts.set(source, row.set(outcome, (row.get(outcome) ?? 0) + 1))
      }
    }
  }
  return outcomes
}

/** From 0 where the reflexes of two proto-segments always differ, to 1 where they merge or too little is known. */
function overlapOf(outcomes: Outcomes, one: string, other: string): number {
  const [first, second] = [outcomes.get(one), outcomes.get(other)]
  if (!first || !second) return 1
  const [firstTotal, secondTotal] = [first, second].map((row) =>
    row.values().reduce((sum, count) => sum + count),
  )
  let overlap = 0
  for (const [outcome, count] of first)
    overlap += Math.sqrt((count / firstTotal!) * ((second.get(outcome) ?? 0) / secondTotal!))
  return overlap + (1 - overlap) / (1 + Math.sqrt(Math.min(firstTotal!, secondTotal!)))
}
