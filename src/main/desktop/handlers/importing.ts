import { basename, join, parse } from 'node:path'
import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { importExtensions } from '../../../shared/importing.ts'
import type { importRequests } from '../../../shared/workspace.ts'
import { readSource } from '../../formats/read.ts'
import { addReading, countDataset, importInto, previewImport } from '../../operations/importing.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function importHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof importRequests> {
  let chosen: string | null = null
  const source = (): string => {
    if (chosen === null) throw new UserError('Choose a file to import.')
    return chosen
  }

  return {
    async 'import.choose'() {
      const path = await dialogs.open('Import', {
        name: 'Tables and wordlists',
        extensions: importExtensions,
      })
      if (path !== null) workbench.checkNotOpen(path)
      chosen = path ?? chosen
      return path && basename(path)
    },
    'import.preview': (options) => previewImport(source(), options),
    async 'import.commit'(options) {
      const reading = await readSource(source(), options)
      if (workbench.path === null) {
        const { dir, name } = parse(source())
        const path = await dialogs.newProject(join(dir, `${name}.urform`))
        if (path === null) return null
        await workbench.adopt(await importInto(path, source(), reading))
      } else await addReading(workbench.project, source(), reading)
      return countDataset(reading.dataset, reading.dataset.target)
    },
  }
}
