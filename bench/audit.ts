// Changes one segment in 5% of a table's protoforms, and counts how many of those the audit lists in its top 10%.
//   npx node bench/audit.ts TABLE PROTO [SYSTEM] [SEED]
// The new segment is drawn from those of the same kind in the protoforms, by their frequency. Test sets are left out.
import { Random } from '../src/core/math/random.ts'
import { kindOf } from '../src/core/phonology/ipa.ts'
import { audit } from '../src/main/operations/review/audit.ts'
import { pool, readCorpus } from './support/trial.ts'

const [table = '', proto = '', system = 'correspondence', seed = '1'] = process.argv.slice(2)
const corpus = await readCorpus(table, proto)
const sets = corpus.sets.filter(({ part, protoform }) => part !== 'test' && protoform)
const sounds = Map.groupBy(
  sets.flatMap(({ protoform }) => protoform ?? []),
  kindOf,
)

const random = new Random(Number(seed))
const changed = new Set(random.shuffled(sets).slice(0, Math.round(0.05 * sets.length)))
for (const set of changed) {
  const word = set.protoform ?? []
  for (const at of random.shuffled([...word.keys()])) {
    const others = sounds.get(kindOf(word[at] ?? ''))?.filter((sound) => sound !== word[at]) ?? []
    if (others.length === 0) continue
    set.protoform = word.with(at, others[random.int(others.length)] ?? '')
    break
  }
}

const started = performance.now()
const verdicts = await audit(
  { ...corpus, sets },
  { system, effort: 'quick', seed: Number(seed), device: 'cpu' },
  {
    pool,
    progress: () => undefined,
    note: () => undefined,
  },
)
const top = [...verdicts.keys()].slice(0, Math.round(0.1 * verdicts.size))
const found = top.filter((set) => changed.has(set)).length
console.log(
  `${found} of ${changed.size} changed protoforms are among the first ${top.length} of ${verdicts.size}.`,
)
console.log(`Time: ${((performance.now() - started) / 1000).toFixed(0)} s`)
