import type { CognateSet } from '../lexicon/cognates.ts'
import { filterOf, type SetFilter, setFilters, tupleCount, variantsOf } from './preparation.ts'
import { Random } from '../math/random.ts'

/** How much an etymon adds to each quantity that the parts are to share in proportion. */
type Load = Map<string, number>

/** Equal for sets with the same protoform. A set without one is an etymon of its own. */
export function etymonOf(set: CognateSet): unknown {
  return set.protoform?.join('') ?? set
}

/**
 * The split of Dinu et al. (2024, section 3.1). Sets with the same protoform are one etymon, and share a part.
 * Etyma, sets, tuples and each language's reflexes all keep the shares, and do so again under each filter. So the
 * split of the full sets is a part of the split of all, and nothing leaks between the two.
 *
 * The etyma come in random order, but those with many tuples early. Each goes to the part that is furthest behind in
 * what it brings. `family` is what decides which sets are full.
 */
export function dealBalanced<Item extends CognateSet>(
  sets: readonly Item[],
  shares: readonly number[],
  seed: number,
  family: readonly CognateSet[] = sets,
): Item[][] {
  const filters = setFilters.map((filter) => [filter, filterOf(filter, family)] as const)
  const etyma = new Random(seed).shuffled([...Map.groupBy(sets, etymonOf).values()]).map((members) => ({
    members,
    load: new Map(filters.flatMap(([filter, keeps]) => [...loadOf(members.filter(keeps), filter)])),
  }))
  const bulk = (load: Load): number => Math.floor(Math.log2(load.get('all tuples') ?? 1))
  etyma.sort((one, other) => bulk(other.load) - bulk(one.load))

  const totals: Load = new Map()
  for (const { load } of etyma) add(totals, load, 1)
  const whole = shares.reduce((sum, share) => sum + share, 0)
  const leads = shares.map((): Load => new Map())
  const partOf = new Map<Item, number>()
  for (const { members, load } of etyma) {
    for (const [part, lead] of leads.entries()) add(lead, load, -shares[part]! / whole)
    const costs = leads.map((lead) =>
      [...load].reduce((sum, [name, size]) => sum + (size * lead.get(name)!) / totals.get(name)! ** 2, 0),
    )
    const part = costs.indexOf(Math.min(...costs))
    add(leads[part]!, load, 1)
    for (const set of members) partOf.set(set, part)
  }
  return shares.map((_, part) => sets.filter((set) => partOf.get(set) === part))
}

function loadOf(sets: readonly CognateSet[], filter: SetFilter): Load {
  if (sets.length === 0) return new Map()
  const languages = variantsOf(sets.flatMap(({ reflexes }) => reflexes))
  return new Map([
    [`${filter} etyma`, 1],
    [`${filter} sets`, sets.length],
    [`${filter} tuples`, sets.reduce((sum, set) => sum + tupleCount(set), 0)],
    ...languages.map((forms) => [`${filter} ${forms[0]!.language}`, forms.length] as const),
  ])
}

function add(sum: Load, load: Load, factor: number): void {
  for (const [name, size] of load) sum.set(name, (sum.get(name) ?? 0) + factor * size)
}
