import { Menu, type MenuItemConstructorOptions as Item } from 'electron'
import {
  type MenuCommand,
  type RecentProject,
  screenNames,
  screenOrder,
} from '../../shared/workspace/contract.ts'
import { type Appearance, type Theme, themes } from './appearance.ts'
import { showLog } from './log.ts'

export interface MenuContext {
  hasProject: boolean
  recent: readonly RecentProject[]
  appearance: Appearance
  /** Tells the window, which acts as it does for its buttons. */
  send(command: MenuCommand): void
  open(path: string): void
  clearRecent(): void
  showManual(page: string): void
  quit(): void
}

const line = { type: 'separator' } as const
const mac = process.platform === 'darwin'
const themeLabels: Record<Theme, string> = { system: 'As the &System', light: '&Light', dark: '&Dark' }

export function buildMenu(context: MenuContext): Menu {
  const { hasProject, recent, appearance, send, showManual } = context
  const item = (label: string, command: MenuCommand, accelerator?: string): Item => ({
    id: command,
    label,
    accelerator,
    click: () => send(command),
  })
  const onProject = (each: Item): Item => ({ ...each, enabled: hasProject })
  // The page hears these keys itself, because the digits need Shift on some keyboards.
  const screens = screenOrder.map((screen) => ({
    ...onProject(item(`&${screenNames[screen].label}`, screen, `CmdOrCtrl+${screenNames[screen].digit}`)),
    registerAccelerator: false,
  }))
  const zoom = (id: string, label: string, key: string, level: () => number): Item => ({
    id,
    label,
    accelerator: `CmdOrCtrl+${key}`,
    click: () => (appearance.zoom = level()),
  })
  const about = item('&About Urform, and How to Cite It', 'about')
  const quit = {
    id: 'quit',
    label: mac ? 'Quit Urform' : '&Quit',
    accelerator: 'CmdOrCtrl+Q',
    click: context.quit,
  }
  const hiding: Item[] = [
    { role: 'services' },
    line,
    { role: 'hide' },
    { role: 'hideOthers' },
    { role: 'unhide' },
  ]

  return Menu.buildFromTemplate([
    ...(mac ? [{ label: 'Urform', submenu: [about, line, ...hiding, line, quit] }] : []),
    {
      label: '&File',
      submenu: [
        item('&New Project…', 'new', 'CmdOrCtrl+N'),
        item('&Open Project…', 'open', 'CmdOrCtrl+O'),
        {
          id: 'recent',
          label: 'Open &Recent',
          submenu: [
            ...recent.map(({ path }) => ({
              label: path.replaceAll('&', '&&'),
              click: () => context.open(path),
            })),
            line,
            { label: 'Clear the List', enabled: recent.length > 0, click: context.clearRecent },
          ],
        },
        onProject(item('&Close Project', 'close')),
        line,
        item('&Import…', 'import', 'CmdOrCtrl+I'),
        item('Import a CLDF &Folder…', 'importFolder'),
        item('Import Co&pied Cells…', 'importPasted'),
        onProject(item('&Export…', 'export', 'CmdOrCtrl+E')),
        onProject(item('Predict Missing Refle&xes…', 'predict')),
        line,
        onProject(item('&Save a Copy to Share…', 'copy')),
        onProject(item('&Merge a Colleague’s Copy…', 'merge')),
        onProject(item('&Disagreements…', 'disagreements')),
        item('&Your Name…', 'author'),
        line,
        onProject(item('&Backups…', 'backups')),
        line,
        mac ? { role: 'close' } : quit,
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
        ...screens,
        line,
        zoom('zoomIn', 'Zoom &In', '=', () => appearance.zoom + 0.5),
        { ...zoom('zoomInPlus', 'Zoom In', 'Plus', () => appearance.zoom + 0.5), visible: false },
        zoom('zoomOut', 'Zoom &Out', '-', () => appearance.zoom - 0.5),
        zoom('actualSize', '&Actual Size', '0', () => 0),
        line,
        {
          label: '&Theme',
          submenu: themes.map((theme) => ({
            id: theme,
            type: 'radio',
            label: themeLabels[theme],
            checked: theme === appearance.theme,
            click: () => (appearance.theme = theme),
          })),
        },
        { role: 'togglefullscreen' },
      ],
    },
    ...(mac ? [{ role: 'windowMenu' } as const] : []),
    {
      role: 'help',
      label: '&Help',
      submenu: [
        { id: 'manual', label: '&Manual', accelerator: 'F1', click: () => showManual('tutorial.md') },
        { label: 'Menus and &Shortcuts', click: () => showManual('window.md') },
        line,
        { id: 'log', label: 'Show the &Log for a Bug Report', click: showLog },
        ...(mac ? [] : [about]),
      ],
    },
  ])
}
