import { join, parse } from 'node:path'
import { fewestProtoforms } from '../../../core/training/settings.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { reviewRequests } from '../../../shared/review/contract.ts'
import { formatDelimited } from '../../formats/table/delimited.ts'
import { audit } from '../../operations/review/audit.ts'
import { guardOutput, projectInputs } from '../../operations/export/guard.ts'
import { missingReflexes } from '../../operations/review/missing-reflexes.ts'
import { openReview } from '../../operations/review/open.ts'
import { bulkChoices } from '../../operations/review/outlook.ts'
import { queueCounts, reviewQueue } from '../../operations/review/queue.ts'
import { doubtfulFrom, saveAudit } from '../../project/audits.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function reviewHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof reviewRequests> {
  return {
    'review.queue': (query) => reviewQueue(workbench.desk, query),
    async 'review.counts'() {
      const { project, liveModel } = workbench.desk
      void liveModel.refresh()
      const counts = await project.read(queueCounts)
      return { ...counts, fitting: counts.decided + counts.imported >= fewestProtoforms && !project.readOnly }
    },
    'review.open': (request) => openReview(workbench.desk, request),
    'review.bulk': (sets) => bulkChoices(workbench.desk, sets),
    'review.audit'(settings) {
      const { desk } = workbench
      workbench.start('audit', async (job) => {
        const study = await desk.study()
        const verdicts = await audit(study, settings, job)
        await desk.project.store((sql) => saveAudit(sql, study.target, verdicts))
        const doubted = [...verdicts.values()].filter(({ suspicion }) => suspicion > doubtfulFrom).length
        return `The audit doubts ${doubted} of ${verdicts.size} protoforms. Review lists them, the worst first.`
      })
    },
    async 'review.predictMissing'(sets) {
      const { project, desk } = workbench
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
        const rows = await missingReflexes(desk, sets, job)
        await output.write(formatDelimited(rows, ','))
        return `Wrote ${rows.length - 1} predicted reflexes to ${destination.path}.`
      })
    },
  }
}
