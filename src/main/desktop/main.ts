import { join, resolve } from 'node:path'
import { app, ipcMain, Menu } from 'electron'
import { messageOf } from '../../core/errors.ts'
import { FileDialogs } from './dialogs.ts'
import { dispatch } from './dispatch.ts'
import { allHandlers } from './handlers/index.ts'
import { buildMenu } from './menu.ts'
import { RecentProjects } from './recent.ts'
import { spawnWorker } from './spawn.ts'
import { createWindow, showPage } from './window.ts'
import { type Tell, Workbench } from './workbench.ts'

async function start(): Promise<void> {
  const window = createWindow()
  const tell: Tell = (name, value) => {
    if (!window.isDestroyed()) window.webContents.send(`event:${name}`, value)
  }
  const workbench = new Workbench(
    new RecentProjects(join(app.getPath('userData'), 'recent.json')),
    spawnWorker,
    tell,
  )
  const handlers = allHandlers(workbench, new FileDialogs(window))

  ipcMain.handle('request', async ({ senderFrame }, name: unknown, argument: unknown) => {
    if (senderFrame !== window.webContents.mainFrame) throw new Error('Only the main window may ask.')
    const reply = await dispatch(handlers, name, argument)
    await workbench.announce().catch(console.error)
    return reply
  })
  Menu.setApplicationMenu(buildMenu((command) => tell('command', command)))
  app.once('will-quit', (event) => {
    event.preventDefault()
    void workbench.close().finally(() => app.exit())
  })

  // From a checkout, the first argument that is no switch names the app itself.
  const path = process.argv.slice(1).filter((argument) => !argument.startsWith('-'))[app.isPackaged ? 0 : 1]
  try {
    if (path !== undefined) await workbench.open(resolve(path))
  } catch (error) {
    workbench.openingError = messageOf(error)
  }
  await showPage(window)
}

app.setName('Urform')
app.on('window-all-closed', () => app.quit())
void app.whenReady().then(start)
