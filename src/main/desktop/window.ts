import { join } from 'node:path'
import { BrowserWindow, type BrowserWindowConstructorOptions, nativeTheme } from 'electron'
import { resourcePath } from '../resources.ts'
import type { Appearance } from './appearance.ts'
import { appOrigin, manualOrigin } from './pages.ts'

function sandboxedWindow({ webPreferences, ...options }: BrowserWindowConstructorOptions): BrowserWindow {
  return new BrowserWindow({
    ...options,
    icon: resourcePath('icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1d1f' : '#fffefb',
    webPreferences: {
      ...webPreferences,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
}

/** The window for the project. It stays hidden until `showPage`. */
export function createWindow(appearance: Appearance): BrowserWindow {
  const window = sandboxedWindow({
    ...appearance.bounds,
    minWidth: 900,
    minHeight: 560,
    show: false,
    title: 'Urform',
    webPreferences: { preload: join(import.meta.dirname, '../preload/index.cjs') },
  })
  appearance.dress(window)
  return window
}

export async function showPage(window: BrowserWindow): Promise<void> {
  await window.loadURL(`${appOrigin}index.html`)
  window.show()
}

/** The manual has a window of its own, so that it can be read beside the work. It has no way to the project. */
export class ManualWindow {
  #window: BrowserWindow | undefined

  get isInFront(): boolean {
    return this.#window === BrowserWindow.getFocusedWindow()
  }

  show(page: string): void {
    if (!this.#window || this.#window.isDestroyed()) {
      this.#window = sandboxedWindow({ width: 1080, height: 720, minWidth: 640, title: 'Urform Manual' })
      this.dropMenu()
    }
    this.#window.loadURL(manualOrigin + page).catch(console.error)
    this.#window.show()
  }

  /** The menus act on the project, but Electron gives each new set of them to every window. */
  dropMenu(): void {
    if (this.#window?.isDestroyed() === false) this.#window.removeMenu()
  }
}
