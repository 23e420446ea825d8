import type { ProtoNode } from '../../../core/family/node.ts'
import { type MorphologyView, partProblem } from '../../../shared/morphology/contract.ts'
import { formsDismissing } from '../../project/dismissals.ts'
import type { Project } from '../../project/project.ts'
import { affixesOf } from '../../project/queries/affixes.ts'
import { askAnalysis } from '../workspace/analysis.ts'

/** The cognate parts and the affixes on offer at a node. Nothing is stored. */
export async function findMorphology(project: Project, node: ProtoNode): Promise<MorphologyView> {
  const known = await project.read((sql) => ({
    listed: affixesOf(sql),
    whole: formsDismissing(sql, partProblem),
  }))
  return askAnalysis(project, node, 'morphologyOf', known)
}
