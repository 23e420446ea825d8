import type { Handlers } from '../../../shared/contract.ts'
import type { innovationRequests } from '../../../shared/family/innovations.ts'
import { acceptSubgroup, commonRulesOf, sharedInnovations } from '../../operations/family/innovations.ts'
import type { Workbench } from '../workbench.ts'

export function innovationHandlers(workbench: Workbench): Handlers<keyof typeof innovationRequests> {
  return {
    'innovations.find': () => sharedInnovations(workbench.project, workbench.node),
    'innovations.commonLaws': (children) => commonRulesOf(workbench.project, workbench.node, children),
    'innovations.accept': (group) => acceptSubgroup(workbench.project, workbench.node, group),
  }
}
