import { join, parse } from 'node:path'
import { Cancelled, UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { dictionaryFormatLabels } from '../../../shared/export/dictionary.ts'
import { exportFormatLabels, liftLabel, phylogenyFormatLabels } from '../../../shared/export/formats.ts'
import type { exportRequests } from '../../../shared/workspace/contract.ts'
import { inFileName } from '../../files/names.ts'
import { formats } from '../../formats/registry.ts'
import { exportDictionary, exportProject } from '../../operations/export/exporting.ts'
import { exportLift } from '../../operations/export/lift.ts'
import { exportPhylogeny } from '../../operations/export/phylogeny.ts'
import { saveCopy } from '../../operations/sharing/copy.ts'
import { Job, type JobContext } from '../../operations/workspace/job.ts'
import { bookNodeOf } from '../../project/book/settings.ts'
import { type FileDialogs, projectFiles } from '../dialogs.ts'
import { printPage } from '../printer.ts'
import type { Workbench } from '../workbench.ts'

/** An export has a job of its own, so that it can run beside the workbench's. */
export function exportHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof exportRequests> {
  let running: Job | null = null

  /** Answers with what the export left out, or with null if it was cancelled. */
  async function asJob(work: (job: JobContext) => Promise<string[]>): Promise<string[] | null> {
    if (running) throw new UserError('Another export is being written. Wait for it to end.')
    const outcome = Promise.withResolvers<string[]>()
    const exporting = (job: JobContext): Promise<string> => {
      outcome.resolve(work(job))
      return outcome.promise.then(() => 'Exported')
    }
    running = new Job('export', exporting, workbench.pool, () => undefined)
    try {
      return await outcome.promise
    } catch (error) {
      if (error instanceof Cancelled) return null
      throw error
    } finally {
      running = null
    }
  }

  return {
    'export.job': () => running?.state ?? null,
    'export.cancel': () => running?.cancel(),

    async 'export.write'(choice) {
      const { format } = choice
      const { project } = workbench
      const { dir, name } = parse(project.path)
      const [label, extension] = [exportFormatLabels[format], formats[format].endings[0]]
      const suggested = join(dir, `${name} lexicon`)
      const destination = await (extension === undefined
        ? dialogs.save('Export to a folder', suggested)
        : dialogs.save('Export', `${suggested}.${extension}`, { name: label, extensions: [extension] }))
      if (destination === null) return null
      const { path } = destination
      const asking = { ...destination, confirmEdits: () => dialogs.confirmEdits(path) }
      const omitted = await asJob((job) => exportProject(project, project.node, asking, choice, job))
      return omitted && { path, format, omitted }
    },

    async 'export.phylogeny'(choice) {
      const { project } = workbench
      const { dir, name } = parse(project.path)
      const { format } = choice
      const extension = formats[format].endings[0]!
      const filter = { name: phylogenyFormatLabels[format], extensions: [extension] }
      const destination = await dialogs.save('Export', join(dir, `${name}.${extension}`), filter)
      if (destination === null) return null
      const omitted = await asJob((job) => exportPhylogeny(project, destination, choice, job))
      return omitted && { path: destination.path, format, omitted }
    },

    async 'export.lift'(choice) {
      const { project } = workbench
      const suggested = join(parse(project.path).dir, `${inFileName(choice.language)} etymologies.lift`)
      const destination = await dialogs.save('Export', suggested, { name: liftLabel, extensions: ['lift'] })
      if (destination === null) return null
      const omitted = await asJob((job) => exportLift(project, destination, choice, job))
      return omitted && { path: destination.path, format: 'lift' as const, omitted }
    },

    async 'export.copy'(choice) {
      const { project } = workbench
      const { dir, name } = parse(project.path)
      const suggested = join(dir, `${name} to share.urform`)
      const destination = await dialogs.save('Save a copy to share', suggested, projectFiles)
      return destination && { path: destination.path, remarks: await saveCopy(project, destination, choice) }
    },

    async 'export.dictionary'(choice) {
      const { project } = workbench
      const node = await project.read(bookNodeOf)
      const { dir, name } = parse(project.path)
      const { format } = choice
      const [label, extension] = [dictionaryFormatLabels[format], formats[format].endings[0]!]
      const suggested = join(dir, `${name} dictionary.${extension}`)
      const destination = await dialogs.save('Export', suggested, { name: label, extensions: [extension] })
      if (destination === null) return null
      const omitted = await asJob((job) =>
        exportDictionary(project, node, destination, choice, printPage, job),
      )
      return omitted && { path: destination.path, format, omitted }
    },
  }
}
