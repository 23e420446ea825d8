import type { Evidence } from '../lexicon/cognates.ts'
import {
  filterOf,
  languagesIn,
  type SetFilter,
  setFilters,
  tupleCap,
  tupleCount,
} from '../training/preparation.ts'

/** With more daughters than this, the triples are too many to read. */
export const mostDaughtersForTriples = 8

/** How many sets, or tuples, have a reflex in each combination of languages (Dinu et al. 2024, Table 2). */
export interface Attestation {
  languages: string[]
  /** For each two languages. The diagonal has each language alone. */
  pairs: number[][]
  /** For each language, those with a reflex in all the others. */
  allBut: number[]
  /** Empty if the daughters are too many. */
  triples: { languages: string[]; count: number }[]
  /** What each filter keeps. */
  kept: Record<SetFilter, number>
  /** The sets that become as many tuples as the cap allows. */
  capped: number
}

export function attestationOf(
  all: readonly Evidence[],
  named: readonly { id: number; name: string }[],
  tuples: boolean,
): Attestation {
  const sets = all.filter(({ reflexes }) => reflexes.length > 0)
  const attested = languagesIn(sets)
  const daughters = named.filter(({ id }) => attested.has(id))
  const weigh = (some: readonly Evidence[]): number =>
    some.reduce((sum, set) => sum + (tuples ? tupleCount(set) : 1), 0)
  const kinds = [...Map.groupBy(sets, (set) => [...languagesIn([set])].join()).values()].map((alike) => ({
    languages: languagesIn(alike.slice(0, 1)),
    count: weigh(alike),
  }))
  const having = (wanted: readonly { id: number }[]): number =>
    kinds.reduce((sum, kind) => sum + (wanted.every(({ id }) => kind.languages.has(id)) ? kind.count : 0), 0)
  const triples = daughters.length > mostDaughtersForTriples ? [] : choices(daughters, 3)
  return {
    languages: daughters.map(({ name }) => name),
    pairs: daughters.map((one) => daughters.map((other) => having([one, other]))),
    allBut: daughters.map((one) => having(daughters.filter((other) => other !== one))),
    triples: triples.map((three) => ({ languages: three.map(({ name }) => name), count: having(three) })),
    kept: Object.fromEntries(
      setFilters.map((filter) => [filter, weigh(sets.filter(filterOf(filter, sets)))]),
    ) as Attestation['kept'],
    capped: sets.filter((set) => tupleCount(set) === tupleCap).length,
  }
}

function choices<Item>(items: readonly Item[], size: number): Item[][] {
  if (size === 0) return [[]]
  return items.flatMap((item, at) => choices(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]))
}
