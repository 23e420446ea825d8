import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { app, type BrowserWindow, dialog, type FileFilter } from 'electron'
import { UserError } from '../../core/errors.ts'
import { checkWritable } from '../files/output.ts'
import type { Destination } from '../operations/export/guard.ts'

export const projectFiles: FileFilter = { name: 'Urform projects', extensions: ['urform'] }

/** The native dialogs. Each one for a path answers with null if the user cancels. */
export class FileDialogs {
  readonly #window: BrowserWindow

  constructor(window: BrowserWindow) {
    this.#window = window
  }

  async open(title: string, filter: FileFilter): Promise<string | null> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.#window, {
      title,
      filters: [filter, { name: 'All files', extensions: ['*'] }],
      properties: ['openFile'],
    })
    return canceled ? null : (filePaths[0] ?? null)
  }

  async openFolder(title: string): Promise<string | null> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.#window, {
      title,
      properties: ['openDirectory'],
    })
    return canceled ? null : (filePaths[0] ?? null)
  }

  /** A name typed without an extension gets the filter's. Without a filter, it asks for a folder. */
  async save(title: string, defaultPath: string, filter?: FileFilter): Promise<Destination | null> {
    // The sample lies among the settings, where nobody would look for an export.
    const isHidden = dirname(defaultPath) === app.getPath('userData')
    const { canceled, filePath } = await dialog.showSaveDialog(this.#window, {
      title,
      defaultPath: isHidden ? join(app.getPath('documents'), basename(defaultPath)) : defaultPath,
      filters: filter ? [filter] : [],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    })
    if (canceled || !filePath) return null
    const ending = filter === projectFiles ? /\.urform$/i : /\.[a-z]{2,6}$/i
    // The dialog asks before a file is replaced, but says nothing of the files within a folder.
    const force = filter !== undefined && existsSync(filePath)
    if (!filter || ending.test(filePath)) return { path: filePath, force, inWindow: true }
    const completed = `${filePath}.${filter.extensions[0]}`
    // The dialog has not asked about replacing a file of this name.
    if (existsSync(completed))
      throw new UserError(`${completed} already exists. Pick it by that name to replace it.`)
    return { path: completed, inWindow: true }
  }

  /** Asks before a job's work is thrown away. */
  async confirmStop(): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.#window, {
      type: 'question',
      message: 'Urform is still working on this project.',
      detail: 'If you leave now, the training or audit is cancelled. Your own changes are all saved.',
      buttons: ['Stay', 'Cancel It and Leave'],
      cancelId: 0,
    })
    return response === 1
  }

  /** Asks before an export is replaced that somebody has worked in. */
  async confirmEdits(path: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.#window, {
      type: 'warning',
      message: `${basename(path)} has edits that the project has not taken in.`,
      detail: 'If you replace it, they are lost. To keep them, import it first.',
      buttons: ['Cancel', 'Replace It'],
      cancelId: 0,
    })
    return response === 1
  }

  /** A place for a new project. It never replaces a file, which could be years of work. */
  async newProject(defaultPath: string): Promise<string | null> {
    const path = (await this.save('Save the new project as', defaultPath, projectFiles))?.path
    if (path === undefined) return null
    if (existsSync(path))
      throw new UserError(`${path} already exists, and Urform never replaces a project. Choose another name.`)
    checkWritable(path)
    return path
  }
}
