import type { ProtoNode } from '../../../core/family/node.ts'
import type { Checked } from '../../../shared/contract.ts'
import { loanProblem, type OfferList } from '../../../shared/loans/contract.ts'
import { formsDismissing } from '../../project/dismissals.ts'
import type { Project } from '../../project/project.ts'
import { askAnalysis } from '../workspace/analysis.ts'

/** The forms on offer as loans at a node. Nothing is stored. */
export async function findLoans(
  project: Project,
  node: ProtoNode,
  query: Checked<'loans.offers'>,
): Promise<OfferList> {
  const dismissed = await project.read((sql) => formsDismissing(sql, loanProblem))
  return askAnalysis(project, node, 'loanOffers', { ...query, dismissed })
}
