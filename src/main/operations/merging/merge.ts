import { basename } from 'node:path'
import { UserError } from '../../../core/errors.ts'
import type { Copy } from '../../../core/merging/log.ts'
import type { MergePlan } from '../../../core/merging/merge.ts'
import { tableRules } from '../../../core/merging/tables.ts'
import type { MergeReport } from '../../../shared/merging/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { DamagedProject } from '../../project/failures.ts'
import { authorsOf, copyOf } from '../../project/log/reading.ts'
import { type Author, highestIds } from '../../project/log/recording.ts'
import { Project } from '../../project/project.ts'
import { reportOf } from './report.ts'

/** A colleague's file, as it was read. */
export interface OtherCopy {
  path: string
  copy: Copy
  authors: Author[]
}

/** The refusal of another project, which can still be imported. */
export class Unrelated extends UserError {}

/** Reads a colleague's copy, and leaves its file as it is. */
export async function readCopy(project: Project, path: string): Promise<OtherCopy> {
  if (project.isAt(path))
    throw new UserError(`${path} is the project itself. Choose a colleague’s copy of it.`)
  const damaged = (): UserError =>
    new UserError(`${path} is damaged, so nothing was merged. Ask for the file again.`)
  try {
    const { isWhole, ...read } = await Project.consult(path, async (sql) => ({
      isWhole: sql.value('PRAGMA integrity_check(1)') === 'ok' && !sql.get('PRAGMA foreign_key_check'),
      copy: await copyOf(sql),
      authors: authorsOf(sql),
    }))
    const { steps, entries } = read.copy
    if (!isWhole || steps.length === 0 || entries.some(({ table }) => !Object.hasOwn(tableRules, table)))
      throw damaged()
    return { path, ...read }
  } catch (error) {
    throw error instanceof UserError && !(error instanceof DamagedProject) ? error : damaged()
  }
}

async function planFor(
  project: Project,
  { path, copy: theirs }: OtherCopy,
): Promise<{ plan: MergePlan; revision: number }> {
  const { revision, ...own } = await project.read(async (sql) => ({
    revision: sql.revisions.latest,
    mine: await copyOf(sql),
    highest: highestIds(sql),
  }))
  const plan = await project.pool.run('analysis', 'planMerge', { ...own, theirs }, project.closing)
  if (!plan) throw new Unrelated(`${path} is not a copy of this project, so the two cannot be merged.`)
  return { plan, revision }
}

/** What `mergeCopy` would do. */
export async function previewMerge(project: Project, other: OtherCopy): Promise<MergeReport> {
  return reportOf((await planFor(project, other)).plan, other.authors)
}

/** Merges a copy as one step of the history, after a backup. */
export async function mergeCopy(project: Project, other: OtherCopy): Promise<MergeReport> {
  project.checkChangeable()
  for (;;) {
    const { plan, revision } = await planFor(project, other)
    const report = reportOf(plan, other.authors)
    if (plan.changes.length + plan.gained.steps.length === 0) return report
    await project.backUp('import')
    const label = `Merge ${basename(other.path)}`
    const { stale } = await applyEdit(project, {
      kind: 'merge',
      label,
      revision,
      plan,
      authors: [...other.authors, project.author].filter(({ name }) => name !== ''),
      by: project.author.id,
    })
    // If another edit got in first, the plan is made anew.
    if (!stale) return report
  }
}
