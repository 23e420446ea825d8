import { UserError } from '../../../core/errors.ts'
import type { DividedLaws } from '../../../core/family/innovations/common-laws.ts'
import { protoOf, type ProtoNode } from '../../../core/family/node.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { SharedInnovations } from '../../../shared/family/innovations.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import type { Project } from '../../project/project.ts'
import { familyOf } from '../../project/queries/summary.ts'
import { askAnalysis } from '../workspace/analysis.ts'

/** The innovations that a node's attested witnesses share, and the groups that they support. */
export async function sharedInnovations(project: Project, node: ProtoNode): Promise<SharedInnovations> {
  const family = await project.read(familyOf)
  const outside = family.languages.flatMap(({ id, excluded }) =>
    !excluded && family.isPlaced(id) && id !== node.proto && !(id in node.parents) ? id : [],
  )
  return askAnalysis(project, node, 'sharedInnovations', outside)
}

/** The parent of some languages below the node, and their laws as a node between would divide them. */
async function planOf(
  project: Project,
  node: ProtoNode,
  children: number[],
): Promise<{ parent: number; laws: DividedLaws }> {
  const proto = protoOf(node, 'a group hangs from it')
  const [parent, ...others] = new Set(children.map((id) => node.parents[id]))
  if (typeof parent !== 'number' || others.length > 0)
    throw new UserError('These languages no longer have one parent. Look at the groups again.')
  // The protoforms of every ancestor are derived through these laws.
  const family = await project.read(familyOf)
  const root = children.every((id) => family.isPlaced(id)) ? family.ancestorsOf(proto).at(-1) : undefined
  return {
    parent,
    laws: await askAnalysis(
      project,
      root === undefined ? node : family.nodeAt(root),
      'dividedLaws',
      children,
    ),
  }
}

export async function commonRulesOf(
  project: Project,
  node: ProtoNode,
  children: number[],
): Promise<string[]> {
  return (await planOf(project, node, children)).laws.rules
}

/** Makes a group's node, and moves its common laws up to it, as one step of the history. */
export async function acceptSubgroup(
  project: Project,
  node: ProtoNode,
  { children, name }: Checked<'innovations.accept'>,
): Promise<EditResult> {
  const revision = await project.read((sql) => sql.revisions.latest)
  const { parent, laws } = await planOf(project, node, children)
  const { stale, ...result } = await applyEdit(project, {
    kind: 'acceptSubgroup',
    revision,
    name,
    parent,
    children,
    laws,
  })
  if (stale) throw new UserError('The project has changed meanwhile. Look at the group again.')
  return result
}
