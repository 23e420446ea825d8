import type { Handlers } from '../../../shared/contract.ts'
import type { reviewRequests } from '../../../shared/review/contract.ts'
import { auditProject } from '../../operations/review/audit.ts'
import { openReview } from '../../operations/review/open.ts'
import { bulkChoices } from '../../operations/review/predictions.ts'
import { queueCounts, reviewQueue } from '../../operations/review/queue.ts'
import type { Workbench } from '../workbench.ts'

export function reviewHandlers(workbench: Workbench): Handlers<keyof typeof reviewRequests> {
  return {
    'review.show': (isShown) => workbench.showReview?.(isShown),
    'review.queue': (query) => reviewQueue(workbench.project, workbench.node, query),
    async 'review.counts'() {
      const { project, node } = workbench
      const counts = await project.read(queueCounts, node)
      return { ...counts, fitting: !project.readOnly }
    },
    'review.open': (request) => openReview(workbench.project, workbench.node, request),
    'review.bulk': (sets) => bulkChoices(workbench.project, workbench.node, sets),
    'review.audit'(settings) {
      const { project, node } = workbench
      workbench.start('audit', (job) => auditProject(project, node, settings, job))
    },
  }
}
