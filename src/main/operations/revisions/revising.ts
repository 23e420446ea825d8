import { UserError } from '../../../core/errors.ts'
import { type ProtoNode, protoOf } from '../../../core/family/node.ts'
import type { Amendment } from '../../../core/hypotheses/hypothesis.ts'
import { changedLines } from '../../../core/revisions/differences.ts'
import { describeRevision, type Revision } from '../../../core/revisions/revision.ts'
import { tidied } from '../../../core/revisions/symbols.ts'
import type { Answer, Checked } from '../../../shared/contract.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { branchAbove } from '../../project/edits/revised-reconstruction.ts'
import type { Project } from '../../project/project.ts'
import type { Sql } from '../../project/sql.ts'
import { askAnalysis } from '../workspace/analysis.ts'

/** What amendments would do, to the laws that lead to the node as well. Nothing is stored. */
export async function previewAmendments(
  project: Project,
  node: ProtoNode,
  request: Checked<'revisions.preview'>,
): Promise<Answer<'revisions.preview'>> {
  const language = protoOf(node)
  const preview = await askAnalysis(project, node, 'previewRevision', request)
  if ('problem' in preview) return preview
  const revisions = request.added.flatMap((each) => (each.kind === 'laws' ? [] : tidied(each)))
  const above = await project.read(branchAbove, node, revisions)
  const lines = above ? changedLines(above.before, above.after) : []
  return lines.length > 0 ? { ...preview, laws: [{ language, lines }, ...preview.laws] } : preview
}

/** Makes what is `wanted` part of the accepted reconstruction, as one step of the history. */
export async function amend(
  project: Project,
  node: ProtoNode,
  wanted: (sql: Sql) => { label: string; amendments: readonly Amendment[]; adopted?: number },
): Promise<EditResult> {
  protoOf(node)
  for (;;) {
    const { amendments, ...step } = await project.read((sql) => ({
      ...wanted(sql),
      revision: sql.revisions.latest,
    }))
    const edit = await askAnalysis(project, node, 'revisionEdit', amendments)
    if (project.node !== node)
      throw new UserError('The languages changed meanwhile, so nothing was revised. Try again.')
    const { label, stale } = await applyEdit(project, {
      kind: 'reviseReconstruction',
      at: protoOf(node),
      ...step,
      ...edit,
    })
    // If another edit got in first, the plan is made anew.
    if (!stale) return { label }
  }
}

export function applyRevision(project: Project, node: ProtoNode, revision: Revision): Promise<EditResult> {
  return amend(project, node, () => ({ label: describeRevision(tidied(revision)), amendments: [revision] }))
}
