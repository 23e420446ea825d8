import type { Handlers } from '../../../shared/contract.ts'
import type { familyRequests } from '../../../shared/family/contract.ts'
import type { Workbench } from '../workbench.ts'

export function familyHandlers(workbench: Workbench): Handlers<keyof typeof familyRequests> {
  return {
    'family.view': (language) => workbench.view(language),
  }
}
