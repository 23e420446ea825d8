import { dirname, join, parse } from 'node:path'
import { app, clipboard } from 'electron'
import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { importRequests } from '../../../shared/import/contract.ts'
import type { ImportDiff } from '../../../shared/import/merging.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import type { Reading } from '../../formats/reading.ts'
import { importEndings } from '../../formats/registry.ts'
import type { Offered } from '../../formats/recall.ts'
import { addReading, diffReading, fillProject, sourceName } from '../../operations/import/importing.ts'
import { memoryOf } from '../../operations/import/memory.ts'
import { SourceReader } from '../../operations/import/source-reader.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function importHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof importRequests> {
  let chosen: SourceReader | null = null

  const progress = (fraction: number): void => workbench.tell('importProgress', fraction)

  function take(source: Offered): string {
    workbench.checkNotOpen(source.path)
    chosen?.stop()
    chosen = new SourceReader(source, workbench.pool, progress)
    return sourceName(source.path)
  }

  function reader(): SourceReader {
    if (chosen === null) throw new UserError('Choose a file to import.')
    return chosen
  }

  async function read(
    options: ReadOptions,
  ): Promise<[source: string, reading: Reading & { keepsTarget: boolean }]> {
    const { source } = reader()
    return [source.path, { ...(await reader().read(options)), keepsTarget: options.proto === undefined }]
  }

  return {
    async 'import.choose'(kind) {
      const path = await (kind === 'folder'
        ? dialogs.openFolder('Import a CLDF dataset')
        : dialogs.open('Import', { name: 'Tables, wordlists and dictionaries', extensions: importEndings }))
      return path && take({ path })
    },
    'import.takeOffered': () => take({ path: workbench.takeOffered() }),
    'import.paste'() {
      const text = clipboard.readText()
      if (text.trim() === '')
        throw new UserError('The clipboard has no cells. Copy a table, with its header, first.')
      const time = new Date().toLocaleString('sv').replaceAll(':', '-')
      return take({ path: join(app.getPath('documents'), `Cells pasted ${time}`), text })
    },
    async 'import.preview'({ options, recalls }) {
      const { path } = reader().source
      const memory =
        recalls && workbench.path !== null
          ? await workbench.project.read(memoryOf, path, sourceName(path))
          : undefined
      return reader().preview(options, memory)
    },
    'import.edition': () => reader().edition,
    'import.diff': async ({ options, mode }) =>
      diffReading(workbench.project, ...(await read(options)), mode),
    async 'import.commit'({ options, mode, edition }) {
      if (edition !== undefined && reader().edition !== edition) return 'changed'
      const [source, previewed] = await read(options)
      const reading = { ...previewed, progress }
      if (workbench.path !== null) return addReading(workbench.project, source, reading, mode)
      const path = await dialogs.newProject(join(dirname(source), `${parse(sourceName(source)).name}.urform`))
      if (path === null) return null
      let diff: ImportDiff | null = null
      await workbench.adopt(
        await fillProject(path, async (project) => {
          project.author = workbench.author
          diff = await addReading(project, source, reading)
        }),
      )
      return diff
    },
    'import.end'() {
      chosen?.stop()
      chosen = null
    },
  }
}
