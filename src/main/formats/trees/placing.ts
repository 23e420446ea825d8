import { UserError } from '../../../core/errors.ts'
import { familyIn } from '../../../core/family/dataset-tree.ts'
import { type GivenTree, planPlacement, someOf, treeRemarks } from '../../../core/family/placement.ts'
import type { Dataset, Notice } from '../../../core/lexicon/dataset.ts'
import { likelyProto, type Reading } from '../reading.ts'
import { leaveOutgroupsOut, placeBySubgroups } from './subgroups.ts'

/** Gives the languages their parents from the source's trees, or else from its subgroups. A bad tree costs only a notice. */
export function placeByTree({ trees = [], ...reading }: Reading, isWanted: boolean): Reading {
  const { dataset, isExport } = reading
  if (!isWanted) {
    for (const language of dataset.languages) delete language.parent
    return reading
  }
  const notices = trees.flatMap((tree) => place(dataset, tree))
  // An export's SUBGROUP column is only kept from its source, and the linguist may have changed the tree since.
  if (!isExport)
    notices.push(...(familyIn(dataset).hasTree ? leaveOutgroupsOut(dataset) : placeBySubgroups(dataset)))
  const family = familyIn(dataset)
  if (family.hasTree && !isExport)
    notices.push(...treeRemarks(family).map((message): Notice => ({ kind: 'warning', message })))
  return { ...reading, notices: [...notices, ...reading.notices], likelyProto: likelyProto(dataset) }
}

function place(dataset: Dataset, tree: GivenTree): Notice[] {
  try {
    const { added, parents, pruned } = planPlacement(familyIn(dataset), { ...tree, prunes: true })
    for (const { name } of added) dataset.languages.push({ name, reconstructed: true })
    for (const [index, parent] of parents) if (parent !== null) dataset.languages[index]!.parent = parent
    return pruned.length > 0
      ? [{ kind: 'skipped', message: `In the tree, but not among the languages: ${someOf(pruned)}.` }]
      : []
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return [{ kind: 'skipped', message: `The tree was left out. ${error.message}` }]
  }
}
