import { join, parse } from 'node:path'
import type { Handlers } from '../../../shared/contract.ts'
import type { reviewRequests } from '../../../shared/review/contract.ts'
import { formatDelimited } from '../../formats/table/delimited.ts'
import { guardOutput, projectInputs } from '../../operations/export/guard.ts'
import { auditProject } from '../../operations/review/audit.ts'
import { missingReflexes } from '../../operations/review/missing-reflexes.ts'
import { openReview } from '../../operations/review/open.ts'
import { bulkChoices } from '../../operations/review/predictions.ts'
import { queueCounts, reviewQueue } from '../../operations/review/queue.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function reviewHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof reviewRequests> {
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
    async 'review.predictMissing'(sets) {
      const { project, node } = workbench
      const { dir, name } = parse(project.path)
      const filter = { name: 'Comma-separated table', extensions: ['csv'] }
      const destination = await dialogs.save(
        'Save the predictions',
        join(dir, `${name} predictions.csv`),
        filter,
      )
      if (destination === null) return
      const output = await guardOutput(destination, 'predictions', projectInputs(project))
      workbench.start('predictions', async (job) => {
        const rows = await missingReflexes(project, node, sets, job)
        await output.write(formatDelimited(rows, ','))
        return `Wrote ${rows.length - 1} predicted reflexes to ${destination.path}.`
      })
    },
  }
}
