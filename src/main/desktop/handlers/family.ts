import { join, parse } from 'node:path'
import type { Handlers } from '../../../shared/contract.ts'
import type { familyRequests } from '../../../shared/family/contract.ts'
import { exportCladogram } from '../../operations/export/cladogram.ts'
import type { FileDialogs } from '../dialogs.ts'
import { printPage } from '../printer.ts'
import type { Workbench } from '../workbench.ts'
import { treeFileHandlers } from './tree-files.ts'

export function familyHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof familyRequests> {
  return {
    ...treeFileHandlers(workbench, dialogs),
    'family.view': (language) => workbench.view(language),
    async 'family.draw'(format) {
      const { project } = workbench
      const { dir, name } = parse(project.path)
      const filter = { name: format.toUpperCase(), extensions: [format] }
      const destination = await dialogs.save('Save the tree', join(dir, `${name} tree.${format}`), filter)
      if (destination === null) return null
      return {
        path: destination.path,
        unplaced: await exportCladogram(project, destination, format, printPage),
      }
    },
  }
}
