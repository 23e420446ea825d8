/**
 * The processor time of previewing revisions and of comparing hypotheses, with drafted laws for every daughter.
 * Usage: node bench/revision-speed.ts INPUT PROTO-LANGUAGE
 */
import type { Amendment } from '../src/core/hypotheses/hypothesis.ts'
import { draftLaws } from '../src/core/laws/drafting/draft.ts'
import { analysisOf } from '../src/main/analysis/correspondences/survey.ts'
import { compareHypotheses } from '../src/main/analysis/hypotheses/comparison.ts'
import { daughterOf, daughtersOf } from '../src/main/analysis/laws/daughters.ts'
import { draftingMaterial } from '../src/main/analysis/laws/trials.ts'
import { previewRevision, soundPatterns, soundSystem } from '../src/main/analysis/revisions/previews.ts'
import { scratchProject } from '../src/main/operations/import/input.ts'
import { replicaOf } from './support/replica.ts'

const [input = '', proto] = process.argv.slice(2)
const { project } = await scratchProject(input, { proto })
const replica = await replicaOf(project)

function timed<Result>(
  label: string,
  work: () => Result,
  tell: (result: Result) => string = () => '',
): Result {
  const start = process.cpuUsage()
  const result = work()
  const { user, system } = process.cpuUsage(start)
  console.log(`${label}\t${((user + system) / 1e6).toFixed(2)} s\t${tell(result)}`)
  return result
}

timed('Drafting', () => {
  for (const { language } of daughtersOf(replica)) {
    const { examples } = draftingMaterial(replica, language)
    const text = draftLaws(examples, daughterOf(replica, language).applied.phonology)
    if (text) replica.settings.laws.set(language, text)
  }
})
timed('Aligning, as the Proto-sounds tab has done', () => analysisOf(replica))
const { sounds } = timed('Opening the dialog', () => {
  previewRevision(replica, { under: [], added: [] })
  return soundSystem(replica, { under: [] })
})
const [first = '', second = '', third = ''] = sounds
  .toSorted((one, other) => other.count - one.count)
  .map(({ sound }) => sound)
const { patterns } = timed('Listing patterns', () => soundPatterns(replica, { under: [], sound: first }))
const revisions: Amendment[] = [
  { kind: 'rename', names: [{ from: first, to: 'ɒ̈' }] },
  { kind: 'rename', names: [{ from: third, to: 'Q' }] },
  { kind: 'merge', sounds: [second], into: first },
  { kind: 'merge', sounds: [third], into: second, condition: '_ #' },
  { kind: 'splitByEnvironment', sound: first, parts: [{ to: `${first}₂`, environment: '_ #' }] },
  {
    kind: 'splitByPattern',
    sound: first,
    parts: [first, `${first}₂`].map((to, at) => ({ to, patterns: [patterns[at]!.reflexes] })),
  },
]
for (const revision of revisions)
  timed(
    revision.kind,
    () => previewRevision(replica, { under: [], added: [revision] }),
    (found) =>
      'problem' in found
        ? found.problem
        : `${found.forms.length} protoforms; ${found.gained.length} gained and ${found.lost.length} lost of ${found.derived?.total}`,
  )
const rivals = [revisions.slice(1, 2), revisions.slice(4, 5)].map((each) => [...each, revisions[2]!])
for (const round of ['first', 'again'])
  for (const rival of rivals)
    timed(`Comparing two revisions, ${round}`, () => compareHypotheses(replica, [[], rival]))
