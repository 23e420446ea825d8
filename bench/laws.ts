/**
 * How many reflexes drafted sound laws derive in sets that drafting did not see, by five-fold cross-validation.
 * Sets of a stored test part are left out. Usage: node bench/laws.ts INPUT PROTO-LANGUAGE
 */
import { derive } from '../src/core/laws/derive.ts'
import { draftLaws } from '../src/core/laws/drafting/draft.ts'
import { parseLaws } from '../src/core/laws/parse.ts'
import { soundsAlike } from '../src/core/laws/phonology.ts'
import { daughtersOf } from '../src/main/analysis/laws/daughters.ts'
import { scratchProject } from '../src/main/operations/import/input.ts'
import { corpusOf } from '../src/main/operations/training/corpus.ts'
import { replicaOf } from './support/replica.ts'

const folds = 5
const [input = '', proto] = process.argv.slice(2)
const { project } = await scratchProject(input, { proto })
const { sets } = await corpusOf(project, project.node)
const foldOf = new Map(sets.filter(({ part }) => part !== 'test').map(({ id }, index) => [id, index % folds]))
const sum = { reflexes: 0, unchanged: 0, derived: 0, rules: 0, drafts: 0 }

for (const {
  descents,
  applied: { phonology },
} of daughtersOf(await replicaOf(project))) {
  const studied = descents.filter(({ set }) => foldOf.has(set))
  for (let fold = 0; fold < folds; fold++) {
    const seen = Map.groupBy(
      studied.filter(({ set, doubtful }) => foldOf.get(set) !== fold && !doubtful),
      ({ set }) => set,
    )
    const examples = [...seen.values()].map(([first]) => first!)
    const laws = parseLaws(draftLaws(examples, phonology), phonology)
    sum.rules += laws.rules.length
    sum.drafts++
    for (const { protoform, reflex } of studied.filter(({ set }) => foldOf.get(set) === fold)) {
      sum.reflexes++
      if (soundsAlike(protoform, reflex)) sum.unchanged++
      if (soundsAlike(derive(laws, protoform).result, reflex)) sum.derived++
    }
  }
}
const share = (count: number): string => `${count} (${((100 * count) / sum.reflexes).toFixed(1)}%)`
console.log(
  `Of ${sum.reflexes} unseen reflexes, ${share(sum.derived)} are derived; ${share(sum.unchanged)} without laws. ` +
    `A daughter has ${(sum.rules / sum.drafts).toFixed(0)} rules on average.`,
)
