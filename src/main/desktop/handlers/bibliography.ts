import { basename, format, parse } from 'node:path'
import { Mutex } from 'async-mutex'
import { clipboard } from 'electron'
import type { bibliographyRequests } from '../../../shared/bibliography/contract.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { readBibtex } from '../../formats/bibtex/read.ts'
import { readText } from '../../formats/input.ts'
import { addWork, changeWork } from '../../operations/bibliography/editing.ts'
import { exportBibliography, importBibliography } from '../../operations/bibliography/files.ts'
import { bibliographyView, usesOfWork, workNames } from '../../operations/bibliography/views.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

const bibtexFiles = { name: 'BibTeX', extensions: ['bib', 'bibtex'] }

export function bibliographyHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof bibliographyRequests> {
  /** A change reads its entry before it writes it. */
  const changing = new Mutex()
  let last: Parameters<typeof importBibliography>[1] | null = null

  async function take(
    from: 'file' | 'offered' | 'clipboard',
  ): Promise<{ name: string; text: string } | null> {
    if (from === 'clipboard') return { name: 'The copied text', text: clipboard.readText() }
    const path =
      from === 'offered' ? workbench.takeOffered() : await dialogs.open('Import a bibliography', bibtexFiles)
    if (path === null) return null
    workbench.checkNotOpen(path)
    return { name: basename(path), text: readText(path) }
  }

  return {
    'bibliography.names': () => workbench.project.read(workNames),
    'bibliography.list': () => workbench.project.read(bibliographyView),
    'bibliography.uses': (name) => workbench.project.read(usesOfWork, name),
    'bibliography.add': ({ cited }) => changing.runExclusive(() => addWork(workbench.project, cited)),
    'bibliography.change': (change) => changing.runExclusive(() => changeWork(workbench.project, change)),
    async 'bibliography.import'(from) {
      if (from !== 'again') {
        const source = await take(from)
        if (!source) return null
        last = { ...readBibtex(source), name: from === 'clipboard' ? 'copied BibTeX' : source.name }
      }
      return last && importBibliography(workbench.project, last, { replaces: from === 'again' })
    },
    async 'bibliography.export'() {
      const { project } = workbench
      const { dir, name } = parse(project.path)
      const destination = await dialogs.save(
        'Export the bibliography',
        format({ dir, name, ext: '.bib' }),
        bibtexFiles,
      )
      if (destination) await exportBibliography(project, destination)
      return destination?.path ?? null
    },
  }
}
