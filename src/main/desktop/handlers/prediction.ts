import { join, parse } from 'node:path'
import { Cancelled, UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import {
  type FieldList,
  type predictionRequests,
  questionnaireFormatLabels,
} from '../../../shared/prediction/contract.ts'
import { formats } from '../../formats/registry.ts'
import { fieldList, saveFieldList } from '../../operations/prediction/field-list.ts'
import type { Project } from '../../project/project.ts'
import type { FileDialogs } from '../dialogs.ts'
import { printPage } from '../printer.ts'
import type { Workbench } from '../workbench.ts'

export function predictionHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof predictionRequests> {
  const latest = new WeakMap<Project, FieldList>()
  return {
    'prediction.list'(choice) {
      const { project, node } = workbench
      return new Promise((resolve) => {
        workbench.start('predictions', async (job) => {
          const listing = fieldList(project, node, choice, job)
          resolve(listing.catch((error: unknown) => (error instanceof Cancelled ? null : listing)))
          // The dialog tells of a failure.
          const list = await listing.catch(() => null)
          if (list) latest.set(project, list)
          return list ? 'The missing reflexes are predicted.' : 'Nothing was predicted.'
        })
      })
    },

    async 'prediction.save'(format) {
      const { project } = workbench
      const list = latest.get(project)
      if (!list) throw new UserError('Predict the reflexes first.')
      const { dir, name } = parse(project.path)
      const extension = formats[format].endings[0]!
      const destination = await dialogs.save(
        'Save the questionnaire',
        join(dir, `${name} questionnaire.${extension}`),
        {
          name: questionnaireFormatLabels[format],
          extensions: [extension],
        },
      )
      if (destination) await saveFieldList(project, list, destination, format, printPage)
      return destination && destination.path
    },
  }
}
