import { resolve } from 'node:path'
import { _electron, type ElectronApplication, type Page } from '@playwright/test'
import { electronEnvironment, electronExecutable } from '../../../scripts/setup/electron.js'
import { root as checkout } from '../../../scripts/setup/paths.js'
import { isRoot } from '../../../scripts/setup/system.js'

export interface LaunchOptions {
  /** The folder for the app's settings. Launching again with the same folder is a restart. */
  userData: string
  /** Arguments for the app, such as the path of a project. */
  args?: string[]
  /** A build other than out/: the folder given to `electron-vite build --outDir`. */
  root?: string
}

export interface RunningApp {
  app: ElectronApplication
  /** The first window. */
  page: Page
  /** Answers the next native open dialog with this file. Call it before the click that opens the dialog. */
  pickFile(path: string): Promise<void>
  /** Answers the next native save dialog with this path. Call it before the click that opens the dialog. */
  saveAs(path: string): Promise<void>
}

/** Starts the built app in Electron and waits for its window. The caller ends it with `app.close()`. */
export async function launch({ userData, args = [], root }: LaunchOptions): Promise<RunningApp> {
  const entry = root ? resolve(checkout, root, 'main/desktop.js') : checkout
  const app = await _electron.launch({
    executablePath: electronExecutable(),
    args: [entry, `--user-data-dir=${resolve(userData)}`, ...(isRoot() ? ['--no-sandbox'] : []), ...args],
    env: electronEnvironment() as Record<string, string>,
  })
  const page = await app.firstWindow()
  await page.waitForLoadState()
  return {
    app,
    page,
    pickFile: (path) => answerNextDialog(app, 'showOpenDialog', { canceled: false, filePaths: [path] }),
    saveAs: (path) => answerNextDialog(app, 'showSaveDialog', { canceled: false, filePath: path }),
  }
}

function answerNextDialog(
  app: ElectronApplication,
  method: 'showOpenDialog' | 'showSaveDialog',
  answer: object,
): Promise<void> {
  return app.evaluate(
    ({ dialog }, { method, answer }) => {
      const native = dialog[method]
      const stub = async () => {
        Object.assign(dialog, { [method]: native })
        return answer
      }
      Object.assign(dialog, { [method]: stub })
    },
    { method, answer },
  )
}
