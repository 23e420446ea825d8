import { cached } from '../../../core/cache.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Breakage } from '../../../shared/revisions/contract.ts'
import type { DerivationCounts } from '../../analysis/revisions/breakage.ts'
import { lawTexts } from '../../project/laws.ts'
import type { Project } from '../../project/project.ts'
import { currentTranscription } from '../../project/queries/transcriptions.ts'
import type { Sql } from '../../project/sql.ts'
import { askAnalysis } from '../workspace/analysis.ts'

interface Moment {
  /** The node and the transcription. Derivations of different ones are not compared. */
  subject: string
  revision: number
  /** The steps that are done, oldest first. */
  steps: number[]
  hasLaws: boolean
}

const momentOf = (sql: Sql, node: ProtoNode): Moment => ({
  subject: `${node.proto} ${currentTranscription(sql)}`,
  revision: sql.revisions.latest,
  steps: sql.column<number>('SELECT id FROM steps WHERE NOT undone ORDER BY id'),
  hasLaws: lawTexts(sql, node).size > 0,
})

/** The counts are kept here, since the worker starts anew when the tones change. */
const watchOf = cached<Project, [], { last?: Moment; counts?: DerivationCounts; found?: Breakage | null }>(
  () => ({}),
)

/** How many reflexes the laws derived, and now miss. One that is gone is not missed. */
function brokenBetween(earlier: DerivationCounts, later: DerivationCounts): number {
  let broken = 0
  for (const [key, before] of earlier) {
    const after = later.get(key) ?? before
    if (before.hasLaws)
      broken += Math.max(0, Math.min(before.derived - after.derived, after.missed - before.missed))
  }
  return broken
}

/** What the edits since the last call have broken. The answer stays until the next edit. Undoing breaks nothing. */
export async function breakageOf(project: Project, node: ProtoNode): Promise<Breakage | null> {
  const watch = watchOf(project)
  const { last } = watch
  let now = await project.read(momentOf, node)
  if (last?.subject === now.subject && last.revision === now.revision) return watch.found ?? null
  const counts =
    now.hasLaws || last?.hasLaws ? await askAnalysis(project, node, 'derivationCounts') : undefined
  const broken = watch.counts && counts ? brokenBetween(watch.counts, counts) : 0
  watch.counts = counts
  // The worker has seen any edit that came in meanwhile.
  now = await project.read(momentOf, node)
  const since = last?.steps.at(-1) ?? null
  const steps = now.steps.filter((id) => id > (since ?? 0)).length
  const isOnward = last?.subject === now.subject && steps > 0 && (since === null || now.steps.includes(since))
  watch.last = now
  return (watch.found = isOnward && broken > 0 ? { broken, steps, since } : null)
}
