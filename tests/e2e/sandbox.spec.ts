import { spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js'
import { electronEnvironment, electronExecutable } from '../../scripts/setup/electron.js'

test.skip(process.platform !== 'linux', 'The AppImage is for Linux.')

test("where the AppImage's launcher turns the sandbox off, the app says so and opens no window", () => {
  const file = (name: string) => test.info().outputPath(name)
  const names = { ExecutableName: 'urform-desktop', ProductName: 'Urform', ProductFilename: 'Urform' }
  const files = {
    AppRun: generateAppRunScript({ ...names, DesktopFileName: 'urform.desktop', ResourceName: 'urform' }),
    // The launcher puts its own folder first on the PATH.
    unshare: '#!/bin/sh\nexit 1\n',
    'urform-desktop':
      '#!/bin/sh\nexec "$ELECTRON" "$APPDIR/watched.mjs" --user-data-dir="$APPDIR/settings" "$@"\n',
    'watched.mjs': `import { app, dialog } from 'electron'
      dialog.showErrorBox = (title, message) => console.log(title, message)
      app.on('browser-window-created', () => app.exit(7))
      await import(${JSON.stringify(new URL('../../out/main/desktop.js', import.meta.url))})`,
  }
  mkdirSync(file(''), { recursive: true })
  for (const [name, text] of Object.entries(files)) writeFileSync(file(name), text, { mode: 0o755 })

  const env = {
    ...electronEnvironment(),
    ELECTRON: electronExecutable(),
    APPDIR: file(''),
    APPIMAGE: file('AppRun'),
  }
  const { status, stdout, stderr } = spawnSync(file('AppRun'), { env, encoding: 'utf8', timeout: 120_000 })
  expect(status).toBe(1)
  for (const said of [stdout, stderr]) expect(said).toMatch(/without its sandbox.*Install the \.deb/)
})
