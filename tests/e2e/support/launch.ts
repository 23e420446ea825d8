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
  /** A wrapper to start in place of Electron. */
  program?: string
  env?: NodeJS.ProcessEnv
  /** Leaves projects to open on the Overview, as for a new user. Otherwise they open at their forms. */
  overview?: boolean
}

export interface RunningApp {
  app: ElectronApplication
  /** The first window. */
  page: Page
  /** Answers the next native open dialog with this file. Call it before the click that opens the dialog. */
  pickFile(path: string): Promise<void>
  /** Answers the next native save dialog with this path. Call it before the click that opens the dialog. */
  saveAs(path: string): Promise<void>
  /** Drops a file or folder on the window. */
  drop(path: string): Promise<void>
  /** Chooses the menu item with this id. */
  menu(id: string): Promise<void>
  resize(width: number, height: number): Promise<void>
  setClipboard(text: string): Promise<void>
}

export function commandLine({
  userData,
  args = [],
  root,
  program = electronExecutable(),
}: LaunchOptions): [string, string[]] {
  return [
    program,
    [
      root ? resolve(checkout, root, 'main/desktop.js') : checkout,
      `--user-data-dir=${resolve(userData)}`,
      ...(isRoot() ? ['--no-sandbox'] : []),
      ...args,
    ],
  ]
}

/** Starts the built app in Electron and waits for its window. The caller ends it with `app.close()`. */
export async function launch(options: LaunchOptions): Promise<RunningApp> {
  const [executablePath, args] = commandLine(options)
  const app = await _electron.launch({
    executablePath,
    args,
    env: (options.env ?? electronEnvironment()) as Record<string, string>,
  })
  evaluateInTurn(app)
  const page = await app.firstWindow()
  await page.getByRole('main').waitFor()
  if (!options.overview) await skipOverview(page)
  return {
    app,
    page,
    pickFile: (path) => answerNextDialog(app, 'showOpenDialog', { canceled: false, filePaths: [path] }),
    saveAs: (path) => answerNextDialog(app, 'showSaveDialog', { canceled: false, filePath: path }),
    async drop(path) {
      const devtools = await page.context().newCDPSession(page)
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await devtools.send('Input.dispatchDragEvent', {
          type,
          x: 300,
          y: 300,
          data: { items: [], files: [path], dragOperationsMask: 1 },
        })
      await devtools.detach()
    },
    menu: (id) =>
      app.evaluate(({ Menu }, id) => void Menu.getApplicationMenu()!.getMenuItemById(id)!.click(), id),
    setClipboard: (text) => app.evaluate(({ clipboard }, text) => clipboard.writeText(text), text),
    async resize(width, height) {
      await app.evaluate(
        ({ BrowserWindow }, [width, height]) =>
          BrowserWindow.getAllWindows()[0]!.setContentSize(width, height),
        [width, height] as const,
      )
      await page.waitForFunction(`innerWidth === ${width}`)
    },
  }
}

async function skipOverview(page: Page): Promise<void> {
  await page.evaluate(`localStorage.setItem('opens-on-overview', 'false')`)
  if (await page.locator('#screen[aria-label=Overview]').count()) await page.keyboard.press('Control+1')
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

/**
 * The inspector interrupts a busy main process, which may collect the result before it is sent. So the function waits
 * for a turn of the event loop, which holds on to it, and never runs in the middle of the app's own code.
 */
function evaluateInTurn(app: ElectronApplication): void {
  for (const method of ['evaluate', 'evaluateHandle'] as const) {
    const send = app[method].bind(app) as (source: unknown, argument: unknown) => Promise<unknown>
    const inTurn = (work: unknown, argument: unknown): Promise<unknown> =>
      send(
        new Function('...given', `return new Promise(setImmediate).then(() => (${work})(...given))`),
        argument,
      )
    Object.assign(app, { [method]: inTurn })
  }
}
