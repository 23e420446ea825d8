// How far the balanced split strays from 80/10/10, in points, over three seeds.
//   npx node bench/split.ts TABLE PROTO
import { dealBalanced, etymonOf } from '../src/core/training/balanced-split.ts'
import { filterOf, languagesIn, setFilters, tupleCount } from '../src/core/training/preparation.ts'
import { type CorpusSet, isScorable } from '../src/main/operations/training/corpus.ts'
import { readCorpus } from './support/trial.ts'

const [table = '', proto = ''] = process.argv.slice(2)
const family = (await readCorpus(table, proto)).sets
const sets = family.filter(isScorable)
const shares = [80, 10, 10]
const sizes: ((some: CorpusSet[]) => number)[] = [
  (some) => new Set(some.map(etymonOf)).size,
  (some) => some.length,
  (some) => some.reduce((sum, set) => sum + tupleCount(set), 0),
  ...[...languagesIn(sets)].map(
    (wanted) => (some: CorpusSet[]) =>
      some.flatMap(({ reflexes }) => reflexes).filter(({ language }) => language === wanted).length,
  ),
]
const splits = [1, 2, 3].map((seed) => dealBalanced(sets, shares, seed, family))
for (const filter of setFilters) {
  const keeps = filterOf(filter, family)
  const kept = sets.filter(keeps)
  const gaps = splits.flatMap((parts) =>
    parts.flatMap((part, at) =>
      sizes.map((size) => Math.abs((100 * size(part.filter(keeps))) / size(kept) - shares[at]!)),
    ),
  )
  console.log(`${filter}: ${kept.length} sets, at most ${Math.max(...gaps).toFixed(2)} points off`)
}
