import { join } from 'node:path'
import { BrowserWindow, nativeTheme } from 'electron'

/** The app's one window: sandboxed, and unable to leave its page. It stays hidden until `showPage`. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1360,
    height: 860,
    minWidth: 900,
    minHeight: 560,
    show: false,
    title: 'Urform',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1d1f' : '#fffefb',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spelling checker would download dictionaries.
      spellcheck: false,
    },
  })
  const { webContents } = window
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.on('will-navigate', (event) => event.preventDefault())
  webContents.session.setSpellCheckerLanguages([])
  webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  return window
}

export async function showPage(window: BrowserWindow): Promise<void> {
  await window.loadFile(join(import.meta.dirname, '../renderer/index.html'))
  window.show()
}
