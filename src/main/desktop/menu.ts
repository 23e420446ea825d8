import { Menu, type MenuItemConstructorOptions as Item } from 'electron'
import { type CommandId, commands } from '../../shared/workspace/commands.ts'
import type { RecentProject } from '../../shared/workspace/contract.ts'
import { screenOrder } from '../../shared/workspace/screens.ts'
import { type Theme, themes } from './appearance.ts'

export interface MenuContext {
  hasProject: boolean
  recent: readonly RecentProject[]
  theme: Theme
  run(command: CommandId): void
  open(path: string): void
}

const line = { type: 'separator' } as const
const mac = process.platform === 'darwin'

const titleCase = (label: string): string =>
  label.replaceAll(/ (?!(?:a|and|for|on|the|to) )&?\p{Ll}/gu, (start) => start.toUpperCase())

export function buildMenu({ hasProject, recent, theme, run, open }: MenuContext): Menu {
  function item(id: CommandId, changes: Item = {}): Item {
    const { label, key, needs } = commands[id]
    return {
      id,
      label: titleCase(label),
      accelerator: key?.replace('Ctrl', 'CmdOrCtrl'),
      enabled: hasProject || !needs,
      click: () => run(id),
      ...changes,
    }
  }
  const items = (...ids: CommandId[]): Item[] => ids.map((id) => item(id))
  // The page hears these keys itself, because digits and the slash need Shift on some keyboards.
  const heardByPage = { registerAccelerator: false }
  const hiding: Item[] = [
    { role: 'services' },
    line,
    { role: 'hide' },
    { role: 'hideOthers' },
    { role: 'unhide' },
  ]

  return Menu.buildFromTemplate([
    ...(mac
      ? [
          {
            label: 'Urform',
            submenu: [item('about'), line, ...hiding, line, item('quit', { label: 'Quit Urform' })],
          },
        ]
      : []),
    {
      label: '&File',
      submenu: [
        ...items('new', 'open'),
        {
          id: 'recent',
          label: 'Open &Recent',
          submenu: [
            ...recent.map(({ path }) => ({ label: path.replaceAll('&', '&&'), click: () => open(path) })),
            line,
            item('clearRecent', { enabled: recent.length > 0 }),
          ],
        },
        item('close'),
        line,
        ...items('import', 'importFolder', 'importPasted', 'export', 'predict'),
        line,
        ...items('copy', 'merge', 'disagreements', 'author'),
        line,
        item('bibliography'),
        item('backups'),
        line,
        mac ? { role: 'close' } : item('quit'),
      ],
    },
    {
      label: '&Edit',
      submenu: [
        // These also serve a text field, where no project is open.
        item('undo', { enabled: true }),
        item('redo', { enabled: true }),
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
        item('palette', heardByPage),
        line,
        ...screenOrder.map((screen) => item(screen, { ...heardByPage, label: `&${commands[screen].label}` })),
        line,
        item('zoomIn'),
        item('zoomIn', { id: 'zoomInPlus', accelerator: 'CmdOrCtrl+Plus', visible: false }),
        ...items('zoomOut', 'actualSize'),
        line,
        { label: '&Theme', submenu: themes.map((id) => item(id, { type: 'radio', checked: id === theme })) },
        { role: 'togglefullscreen' },
      ],
    },
    ...(mac ? [{ role: 'windowMenu' } as const] : []),
    {
      role: 'help',
      label: '&Help',
      submenu: [
        item('manual'),
        item('keys', heardByPage),
        item('tutorial'),
        line,
        item('log'),
        ...(mac ? [] : [item('about')]),
      ],
    },
  ])
}
