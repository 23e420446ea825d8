import { UserError } from '../../../core/errors.ts'
import { canHoldGroup } from '../../../core/family/innovations/placement.ts'
import { protoOf, type ProtoNode } from '../../../core/family/node.ts'
import type { Family } from '../../../core/family/tree.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { SharedInnovations } from '../../../shared/family/innovations.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import type { SubgroupEdit } from '../../project/edits/subgroups.ts'
import { lawTexts } from '../../project/laws.ts'
import type { Project } from '../../project/project.ts'
import { familyOf, languageNamed } from '../../project/queries/summary.ts'
import { askAnalysis } from '../workspace/analysis.ts'

/** A node's ancestors and outgroups. */
export function outsideOf(family: Family, node: ProtoNode): number[] {
  return family.languages.flatMap(({ id, excluded }) =>
    !excluded && family.isPlaced(id) && id !== node.proto && !(id in node.parents) ? id : [],
  )
}

/** The innovations that a node's attested witnesses share, and the groups that they support. */
export async function sharedInnovations(project: Project, node: ProtoNode): Promise<SharedInnovations> {
  return askAnalysis(project, node, 'sharedInnovations', outsideOf(await project.read(familyOf), node))
}

/** What accepting some languages below the node as a group would do. `name` may be that of a proto-language that exists. */
async function planOf(
  project: Project,
  node: ProtoNode,
  children: number[],
  name = '',
): Promise<SubgroupEdit> {
  const proto = protoOf(node, 'a group hangs from it')
  const [parent, ...others] = new Set(children.map((id) => node.parents[id]))
  if (typeof parent !== 'number' || others.length > 0)
    throw new UserError('These languages no longer have one parent. Look at the groups again.')
  const family = await project.read(familyOf)
  const namesake = languageNamed(family.languages, name)
  const existing = namesake && canHoldGroup(family, namesake.id, parent) ? namesake.id : null
  const between =
    existing === null
      ? []
      : [existing, ...family.ancestorsOf(existing)].filter((id) => !family.descends(parent, id))
  const texts = await project.read(lawTexts, node)
  if (between.some((id) => texts.has(id)))
    throw new UserError(
      `Sound laws already lead to ${name}, and would change the derivations. Move the languages there in the tree.`,
    )
  // The protoforms of every ancestor are derived through these laws.
  const root = children.every((id) => family.isPlaced(id)) ? family.ancestorsOf(proto).at(-1) : undefined
  const laws = await askAnalysis(project, root === undefined ? node : family.nodeAt(root), 'dividedLaws', {
    children,
    between,
  })
  return { name, existing, parent, children, laws }
}

export async function commonRulesOf(
  project: Project,
  node: ProtoNode,
  children: number[],
): Promise<string[]> {
  return (await planOf(project, node, children)).laws.rules
}

/** Gives a group its node, and moves its common laws up to it, as one step of the history. */
export async function acceptSubgroup(
  project: Project,
  node: ProtoNode,
  { children, name }: Checked<'innovations.accept'>,
): Promise<EditResult> {
  const revision = await project.read((sql) => sql.revisions.latest)
  const plan = await planOf(project, node, children, name)
  const { stale, ...result } = await applyEdit(project, { kind: 'acceptSubgroup', revision, ...plan })
  if (stale) throw new UserError('The project has changed meanwhile. Look at the group again.')
  return result
}
