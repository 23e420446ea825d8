import { UserError } from '../../../core/errors.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import type { Project } from '../../project/project.ts'
import { askAnalysis } from '../workspace/analysis.ts'

/** Stores a change to the patterns and every draft that it touches, as one step of the history. */
export async function makeChange(
  project: Project,
  node: ProtoNode,
  request: Checked<'correspondences.change'>,
): Promise<EditResult> {
  if (node.proto === null) throw new UserError('Name the proto-language first.')
  for (;;) {
    const revision = await project.read((sql) => sql.revisions.latest)
    if (project.node !== node)
      throw new UserError(
        'The languages changed meanwhile, so the patterns were left as they are. Try again.',
      )
    const edit = await askAnalysis(project, node, 'editFor', request)
    const { label, stale } = await applyEdit(project, { kind: 'changePatterns', revision, ...edit })
    // If another edit got in first, the plan is made anew.
    if (!stale) return { label }
  }
}
