import { join, parse } from 'node:path'
import { Cancelled } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { dictionaryFormatLabels } from '../../../shared/export/dictionary.ts'
import { exportFormatLabels, phylogenyFormatLabels } from '../../../shared/export/formats.ts'
import type { exportRequests } from '../../../shared/workspace/contract.ts'
import { formats } from '../../formats/registry.ts'
import { exportDictionary, exportProject } from '../../operations/export/exporting.ts'
import { exportPhylogeny } from '../../operations/export/phylogeny.ts'
import { saveCopy } from '../../operations/sharing/copy.ts'
import { type FileDialogs, projectFiles } from '../dialogs.ts'
import { printPage } from '../printer.ts'
import type { Workbench } from '../workbench.ts'

export function exportHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof exportRequests> {
  return {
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
      try {
        return { path, format, omitted: await exportProject(project, project.node, asking, choice) }
      } catch (error) {
        if (error instanceof Cancelled) return null
        throw error
      }
    },

    async 'export.phylogeny'(choice) {
      const { project } = workbench
      const { dir, name } = parse(project.path)
      const { format } = choice
      const extension = formats[format].endings[0]!
      const filter = { name: phylogenyFormatLabels[format], extensions: [extension] }
      const destination = await dialogs.save('Export', join(dir, `${name}.${extension}`), filter)
      return (
        destination && {
          path: destination.path,
          format,
          omitted: await exportPhylogeny(project, destination, choice),
        }
      )
    },

    async 'export.copy'(choice) {
      const { project } = workbench
      const { dir, name } = parse(project.path)
      const suggested = join(dir, `${name} to share.urform`)
      const destination = await dialogs.save('Save a copy to share', suggested, projectFiles)
      return destination && { path: destination.path, remarks: await saveCopy(project, destination, choice) }
    },

    async 'export.dictionary'(choice) {
      const { project, node } = workbench
      const { dir, name } = parse(project.path)
      const { format } = choice
      const [label, extension] = [dictionaryFormatLabels[format], formats[format].endings[0]!]
      const suggested = join(dir, `${name} dictionary.${extension}`)
      const destination = await dialogs.save('Export', suggested, { name: label, extensions: [extension] })
      if (destination === null) return null
      const omitted = await exportDictionary(project, node, destination, choice, printPage)
      return { path: destination.path, format, omitted }
    },
  }
}
