import type { Handlers } from '../../../shared/contract.ts'
import type { reviewRequests } from '../../../shared/review.ts'
import { openReview } from '../../operations/review.ts'
import { reviewQueue } from '../../project/queries/queue.ts'
import type { Workbench } from '../workbench.ts'

export function reviewHandlers(workbench: Workbench): Handlers<keyof typeof reviewRequests> {
  return {
    'review.queue': (query) => workbench.project.read((sql) => reviewQueue(sql, query)),
    'review.open': (request) => openReview(workbench.project, workbench.adviser, request),
  }
}
