import type { Handlers } from '../../../shared/contract.ts'
import type { lawRequests } from '../../../shared/laws.ts'
import { deriveAll } from '../../operations/laws/deriving.ts'
import type { Workbench } from '../workbench.ts'

export function lawHandlers(workbench: Workbench): Handlers<keyof typeof lawRequests> {
  return {
    'laws.derive': ({ protoforms }) => deriveAll(workbench.project, protoforms),
  }
}
