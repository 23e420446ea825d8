/**
 * How the drafts compare with the published protoforms, once those are hidden and every suggestion is taken.
 *
 *   node bench/drafts.ts INPUT PROTO-LANGUAGE
 */
import { sameWord } from '../src/core/lexicon/evidence.ts'
import { restate } from '../src/main/analysis/correspondences/postulating.ts'
import { regularitiesOf } from '../src/main/analysis/correspondences/regularity.ts'
import { analyse, analysisOf } from '../src/main/analysis/correspondences/survey.ts'
import { addReading } from '../src/main/operations/import/importing.ts'
import { readInput } from '../src/main/operations/import/input.ts'
import { Project } from '../src/main/project/project.ts'
import { replicaOf } from './support/replica.ts'

const [path = '', proto] = process.argv.slice(2)
const reading = await readInput(path, { proto })
const { sets, forms, target } = reading.dataset
const published = new Map(
  sets.map((set) => {
    const own = set.members.filter(({ form }) => forms[form]!.language === target)
    set.members = set.members.filter((member) => !own.includes(member))
    return [set.code, own.map(({ form }) => forms[form]!.segments)]
  }),
)
const project = Project.inMemory()
await addReading(project, path, reading)
const replica = await replicaOf(project)
await project.close()

const open = analysisOf(replica)
const analysis = analyse(open.survey, open.clustered, restate(open, { kind: 'suggest', least: 1 }).postulates)
const drafts = replica.sets.flatMap(({ id, code }) => {
  const draft = analysis.drafts.get(id)
  if (!draft) return []
  const isPublished = published.get(code)!.some((protoform) => sameWord(protoform, draft))
  return { isPublished, regularity: regularitiesOf(analysis).get(id)!.regularity ?? 0 }
})
console.log({
  patterns: analysis.patterns.length,
  drafts: drafts.length,
  published: drafts.filter(({ isPublished }) => isPublished).length,
  '80% regular': drafts.filter(({ regularity }) => regularity >= 0.8).length,
})
