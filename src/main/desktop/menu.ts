import { Menu, type MenuItemConstructorOptions } from 'electron'
import type { MenuCommand } from '../../shared/workspace.ts'

/** The menu bar. Its own items only tell the window, which acts as it does for its buttons. */
export function buildMenu(send: (command: MenuCommand) => void): Menu {
  const item = (label: string, command: MenuCommand, accelerator?: string): MenuItemConstructorOptions => ({
    id: command,
    label,
    accelerator,
    click: () => send(command),
  })
  const line = { type: 'separator' } as const
  const mac = process.platform === 'darwin'
  return Menu.buildFromTemplate([
    ...(mac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        item('&New Project…', 'new', 'CmdOrCtrl+N'),
        item('&Open Project…', 'open', 'CmdOrCtrl+O'),
        item('&Close Project', 'close'),
        line,
        item('&Import…', 'import', 'CmdOrCtrl+I'),
        item('Import a CLDF &Folder…', 'importFolder'),
        item('Import &Copied Cells…', 'importPasted'),
        item('&Export…', 'export', 'CmdOrCtrl+E'),
        line,
        item('&Backups…', 'backups'),
        ...(mac ? [] : [line, { role: 'quit' } as const]),
      ],
    },
    {
      label: '&Edit',
      submenu: [
        item('&Undo', 'undo', 'CmdOrCtrl+Z'),
        item('&Redo', 'redo', 'CmdOrCtrl+Shift+Z'),
        line,
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
      ],
    },
    {
      label: '&View',
      submenu: [
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        line,
        { role: 'togglefullscreen' },
      ],
    },
  ])
}
