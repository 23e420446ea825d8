import { type BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron'
import { z } from 'zod'
import { Stored } from './stored.ts'

export const themes = ['system', 'light', 'dark'] as const
export type Theme = (typeof themes)[number]

/** Each level is a fifth larger than the last. */
const [leastZoom, mostZoom] = [-3, 4]

const schema = z.object({
  theme: z.enum(themes),
  zoom: z.number().min(leastZoom).max(mostZoom),
  maximized: z.boolean(),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
})

/** The theme, the zoom and the window's place, as the user last left them. */
export class Appearance {
  readonly #stored: Stored<z.infer<typeof schema>>
  #window: BrowserWindow | undefined

  constructor(file: string) {
    this.#stored = new Stored(file, schema, { theme: 'system', zoom: 0, maximized: false })
    nativeTheme.themeSource = this.theme
  }

  get theme(): Theme {
    return this.#stored.value.theme
  }

  set theme(theme: Theme) {
    nativeTheme.themeSource = theme
    this.#stored.value = { ...this.#stored.value, theme }
  }

  get zoom(): number {
    return this.#stored.value.zoom
  }

  set zoom(level: number) {
    const zoom = Math.min(mostZoom, Math.max(leastZoom, level))
    this.#window?.webContents.setZoomLevel(zoom)
    this.#stored.value = { ...this.#stored.value, zoom }
  }

  /** The last place, moved onto the nearest screen if its own is gone. */
  get bounds(): Partial<Rectangle> {
    const last = this.#stored.value.bounds
    const area = (last ? screen.getDisplayMatching(last) : screen.getPrimaryDisplay()).workArea
    const [width, height] = [
      Math.min(last?.width ?? 1360, area.width),
      Math.min(last?.height ?? 860, area.height),
    ]
    if (!last) return { width, height }
    const within = (place: number, start: number, room: number): number =>
      Math.min(start + room, Math.max(start, place))
    return {
      width,
      height,
      x: within(last.x, area.x, area.width - width),
      y: within(last.y, area.y, area.height - height),
    }
  }

  /** Applies all this to the window, and notes its place when it closes. */
  dress(window: BrowserWindow): void {
    this.#window = window
    window.webContents.on('dom-ready', () => window.webContents.setZoomLevel(this.zoom))
    if (this.#stored.value.maximized) window.once('show', () => window.maximize())
    window.on('close', () => {
      this.#stored.value = {
        ...this.#stored.value,
        maximized: window.isMaximized(),
        bounds: window.getNormalBounds(),
      }
    })
  }
}
