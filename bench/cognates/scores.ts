import { isSound } from '../../src/core/cognates/corpus.ts'
import type { SuggestedGroup, Suggestion } from '../../src/core/cognates/wordlist.ts'
import { mean } from '../../src/core/math/numbers.ts'
import { isBoundary, morphemes } from '../../src/core/phonology/segments.ts'
import type { JudgedList } from './lists.ts'

/** The B-cubed F-score of two partitions of the same things. */
export function bCubed(found: readonly unknown[], gold: readonly unknown[]): number {
  const sizes = (keys: readonly unknown[]): number[] => {
    const groups = Map.groupBy(keys, (key) => key)
    return keys.map((key) => groups.get(key)!.length)
  }
  const both = sizes(found.map((key, at) => `${String(key)} ${String(gold[at])}`))
  const [precision, recall] = [found, gold].map((keys) =>
    mean(sizes(keys).map((size, at) => both[at]! / size)),
  )
  return (2 * precision! * recall!) / (precision! + recall!)
}

/** The score of the whole words of the concepts that are not `judged`. */
export function wordScore(
  list: JudgedList,
  suggestions: readonly Suggestion[],
  judged = new Set<string>(),
): number {
  const members = suggestions
    .flatMap(({ concept, words }) => (judged.has(concept) ? [] : words))
    .flatMap(({ members }, group) => members.map(({ form }) => ({ form, group })))
  return bCubed(
    members.map(({ group }) => group),
    members.map(({ form }) => list.sets[form]),
  )
}

/** For each form, the group of each of its typed morphemes: that whose spans cover most of it. */
export function morphemeGroups({ forms }: JudgedList, groups: readonly SuggestedGroup[]): number[][] {
  const owners = forms.map(({ segments }) => segments.map(() => -1))
  groups.forEach(({ members }, group) => {
    for (const { form, spans } of members)
      for (const span of spans ?? [[0]]) owners[form]!.fill(group, ...span)
  })
  let unplaced = groups.length
  return forms.map(({ id, segments }) => {
    const places = [...segments.keys()].filter((at) => !isBoundary(segments[at]!))
    return morphemes(segments).map(({ length }) => {
      const covered = places.splice(0, length).filter((at) => isSound(segments[at]!) && owners[id]![at]! >= 0)
      const votes = [...Map.groupBy(covered, (at) => owners[id]![at]!)]
      return votes.sort((one, other) => other[1].length - one[1].length)[0]?.[0] ?? unplaced++
    })
  })
}

/** The fewest forms that must be moved to turn the groups into the experts', by a greedy matching. */
export function movesTo(sets: readonly number[], groups: readonly SuggestedGroup[]): number {
  const cells = groups.flatMap(({ members }, group) =>
    [...Map.groupBy(members, ({ form }) => sets[form]!)].map(([set, { length }]) => ({ group, set, length })),
  )
  const [usedGroups, usedSets] = [new Set<number>(), new Set<number>()]
  let moves = 0
  for (const { group, set, length } of cells.sort((one, other) => other.length - one.length)) {
    if (usedGroups.has(group) || usedSets.has(set)) moves += length
    else {
      usedGroups.add(group)
      usedSets.add(set)
    }
  }
  return moves
}
