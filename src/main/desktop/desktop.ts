import { join } from 'node:path'
import { app, dialog, ipcMain, type IpcMainEvent, Menu, powerMonitor } from 'electron'
import { messageOf } from '../../core/errors.ts'
import type { DesktopCommand } from '../../shared/workspace/commands.ts'
import { WorkerPool } from '../workers/pool.ts'
import { Appearance } from './appearance.ts'
import { storedAuthor } from './author.ts'
import { FileDialogs } from './dialogs.ts'
import { dispatch } from './dispatch.ts'
import { allHandlers } from './handlers/index.ts'
import { showLog } from './log.ts'
import { buildMenu } from './menu.ts'
import { appOrigin } from './pages.ts'
import { RecentProjects } from './recent.ts'
import { spawnWorker } from './spawn.ts'
import { createWindow, ManualWindow, showPage } from './window.ts'
import { type Tell, Workbench } from './workbench.ts'

export interface Desktop {
  /** Brings the window to the front, with the file that the user has opened from outside, if any. */
  receive(path: string | null): void
}

/** A page that crashes again within this many milliseconds would only go on doing so. */
const reloadInterval = 10_000

/** Opens the window, with the project at `path` if one is named, and wires it to the menus and the handlers. */
export async function startDesktop(path: string | null): Promise<Desktop> {
  const settings = (name: string): string => join(app.getPath('userData'), name)
  const appearance = new Appearance(settings('appearance.json'))
  const window = createWindow(appearance)
  const manual = new ManualWindow()
  const dialogs = new FileDialogs(window)
  const recent = new RecentProjects(settings('recent.json'), settings('nodes.json'))
  const tell: Tell = (name, value) => {
    if (window.isDestroyed()) return
    window.webContents.send(`event:${name}`, value)
    if (name === 'state') refreshMenu()
  }
  const workbench = new Workbench(
    recent,
    storedAuthor(settings('author.json')),
    new WorkerPool(spawnWorker),
    tell,
  )
  const actions: Record<DesktopCommand, () => unknown> = {
    clearRecent() {
      recent.clear()
      void workbench.state().then((state) => tell('state', state))
    },
    quit: () => window.close(),
    cutText: () => window.webContents.cut(),
    copyText: () => window.webContents.copy(),
    pasteText: () => window.webContents.paste(),
    selectAll: () => window.webContents.selectAll(),
    zoomIn: () => (appearance.zoom += 0.5),
    zoomOut: () => (appearance.zoom -= 0.5),
    actualSize: () => (appearance.zoom = 0),
    system: () => (appearance.theme = 'system'),
    light: () => (appearance.theme = 'light'),
    dark: () => (appearance.theme = 'dark'),
    fullScreen: () => window.setFullScreen(!window.isFullScreen()),
    log: showLog,
  }
  function perform(command: DesktopCommand): void {
    actions[command]()
    refreshMenu()
  }
  const handlers = allHandlers(workbench, dialogs, manual, perform)

  let shown = ''
  function refreshMenu(): void {
    const context = { hasProject: workbench.path !== null, recent: recent.list(), theme: appearance.theme }
    if (shown === JSON.stringify(context)) return
    shown = JSON.stringify(context)
    const menu = buildMenu({
      ...context,
      run(command) {
        if (command in actions) perform(command as DesktopCommand)
        // On macOS, the one menu bar also serves the manual.
        else if (!manual.isInFront) tell('command', command)
      },
      open: (chosen) => workbench.offer(chosen, true),
    })
    Menu.setApplicationMenu(menu)
    manual.dropMenu()
  }
  refreshMenu()

  const isOurs = ({ senderFrame }: Pick<IpcMainEvent, 'senderFrame'>): boolean =>
    senderFrame === window.webContents.mainFrame && senderFrame.url.startsWith(appOrigin)
  ipcMain.handle('request', async (event, name: unknown, argument: unknown, turn: number) => {
    if (!isOurs(event)) throw new Error('Only the main window may ask.')
    const reply = await dispatch(handlers, name, argument)
    await workbench.announce().catch(console.error)
    if (!window.isDestroyed()) window.webContents.send(`answered:${turn}`)
    return reply
  })
  ipcMain.on('drop', (event, dropped: unknown) => {
    if (isOurs(event) && typeof dropped === 'string') void workbench.drop(dropped)
  })

  let crashedAt = -Infinity
  window.webContents.on('render-process-gone', () => {
    if (performance.now() - crashedAt < reloadInterval)
      return dialog.showErrorBox(
        'The window stopped again',
        'Your work is saved. Quit Urform, and start it anew.',
      )
    crashedAt = performance.now()
    workbench.openingError =
      'The window stopped unexpectedly and was opened again. Every change that it had shown is saved.'
    // Reloading from within this event would end the main process too.
    setTimeout(() => window.isDestroyed() || window.reload())
  })

  // When the system asks the app to quit, nobody may be there to answer a question. On macOS, the Dock asks too.
  let isQuitting = false
  if (process.platform === 'darwin') powerMonitor.on('shutdown', () => (isQuitting = true))
  else app.on('before-quit', () => (isQuitting = true))
  // Windows shuts down without closing the window or quitting the app.
  window.on('query-session-end', () => void workbench.saveFields())
  window.on('session-end', () => void workbench.close())
  let stage: 'open' | 'leaving' | 'left' = 'open'
  async function mayQuit(): Promise<boolean> {
    const isSaved = window.webContents.isCrashed() || (await workbench.saveFields())
    return isQuitting || (isSaved && (!workbench.wouldLoseWork || dialogs.confirmStop()))
  }
  window.on('close', (event) => {
    if (stage === 'left') return
    event.preventDefault()
    if (stage === 'leaving') return
    stage = 'leaving'
    void mayQuit().then((quits) => {
      stage = quits ? 'left' : 'open'
      if (quits) setImmediate(() => app.quit())
    })
  })
  window.on('closed', () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void workbench.close().finally(() => app.exit())
  })

  try {
    if (path !== null) await workbench.open(path)
  } catch (error) {
    workbench.openingError = messageOf(error)
  }
  refreshMenu()
  await showPage(window)
  return {
    receive(received) {
      if (window.isMinimized()) window.restore()
      window.focus()
      if (received !== null) workbench.offer(received)
    },
  }
}
