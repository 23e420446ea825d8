import { resolve } from 'node:path'
import { app, dialog } from 'electron'
import { messageOf } from '../../core/errors.ts'
import { confinePages } from './confinement.ts'
import { type Desktop, startDesktop } from './desktop.ts'
import { startLog } from './log.ts'
import { declarePages, servePages } from './pages.ts'
import { lacksSandbox, refuseToStart } from './sandbox.ts'

// From a checkout, the first argument that is no switch names the app itself.
const argument = process.argv.slice(1).filter((each) => !each.startsWith('-'))[app.isPackaged ? 0 : 1]
const named = argument === undefined ? null : resolve(argument)

function run(): void {
  startLog()
  declarePages()
  const started: Promise<Desktop> = app.whenReady().then(() => {
    confinePages()
    servePages()
    return startDesktop(named)
  })
  // Without a window, the app would still turn every later start away.
  started.catch((error: unknown) => {
    console.error(error)
    dialog.showErrorBox('Urform could not start', messageOf(error))
    app.quit()
  })
  const receive = (path: string | null): void => void started.then((desktop) => desktop.receive(path))
  app.on('second-instance', (_event, _argv, _folder, data) =>
    receive((data as { named: string | null }).named),
  )
  // This is how macOS passes a file that was opened by double click.
  app.on('open-file', (event, path) => {
    event.preventDefault()
    receive(path)
  })
}

app.setName('Urform')
if (lacksSandbox()) void refuseToStart()
// A second start hands its file to the first, since two cannot share the settings.
else if (app.requestSingleInstanceLock({ named })) run()
else app.quit()
