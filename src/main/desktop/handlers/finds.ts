import type { Handlers } from '../../../shared/contract.ts'
import type { findRequests } from '../../../shared/finds/contract.ts'
import { listFinds } from '../../operations/finds/asking.ts'
import type { Workbench } from '../workbench.ts'

export function findHandlers(workbench: Workbench): Handlers<keyof typeof findRequests> {
  return { 'finds.list': (query) => listFinds(workbench.project, query) }
}
