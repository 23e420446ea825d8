import type { Subgroups } from '../../../core/family/node.ts'
import type { Reflex } from '../../../core/lexicon/cognates.ts'
import { sum } from '../../../core/math/numbers.ts'

/** Each reflex's part of the votes, and how many there are in all. */
export interface Votes {
  shares: number[]
  count: number
}

/** A subgroup with n votes keeps n to this power. At 0 it would be one witness, which did worse than no tree at all. */
const exponent = 0.75

/** Takes votes from the languages that share a history, in each subgroup from the smallest up. */
export function bySubgroups(votes: Votes, reflexes: readonly Reflex[], subgroups: Subgroups): Votes {
  if (subgroups.length === 0) return votes
  const shares = [...votes.shares]
  const weighed = new Set<string>()
  for (const subgroup of subgroups) {
    const places = reflexes.flatMap(({ language }, place) =>
      shares[place]! > 0 && subgroup.includes(language) ? place : [],
    )
    // A node through which only one branch leads adds no history that the set could show.
    if (weighed.has(places.join())) continue
    weighed.add(places.join())
    const total = sum(places.map((place) => shares[place]!))
    for (const place of places) shares[place]! *= total ** (exponent - 1)
  }
  return { shares, count: sum(shares) }
}
