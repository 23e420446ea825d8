import { availableParallelism, release, totalmem } from 'node:os'
import { join } from 'node:path'
import { app, shell } from 'electron'
import log from 'electron-log/node.js'

const logFile = (): string => join(app.getPath('userData'), 'logs', 'urform.log')

/** Sends the console, uncaught errors and the ends of processes to a file, which turns over at 1 MB. */
export function startLog(): void {
  log.transports.file.setAppName(app.name)
  log.transports.file.resolvePathFn = logFile
  log.transports.console.level = 'warn'
  Object.assign(console, log.functions)
  process.on('uncaughtExceptionMonitor', (error) => console.error(error))
  process.on('unhandledRejection', (reason) => console.error(reason))
  app.on('child-process-gone', (_event, { type, reason, exitCode }) =>
    console.info(`${type} process: ${reason}, ${exitCode}`),
  )
  app.on('web-contents-created', (_event, contents) => {
    contents.on(
      'console-message',
      ({ level, message }) => level === 'error' && console.error(`Window: ${message}`),
    )
    contents.on('render-process-gone', (_gone, { reason }) => console.error(`Window: ${reason}`))
  })
  console.info(
    `Urform ${app.getVersion()}, Electron ${process.versions.electron}, ${process.platform} ${release()} ${process.arch},`,
    `${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`,
  )
}

export function showLog(): void {
  shell.showItemInFolder(logFile())
}
