import type { Place } from '../selection.ts'

/** Where a key leads from a cell, as in a spreadsheet; null if it leads nowhere. `page` is the rows in view. */
export function destination(event: KeyboardEvent, { row, column }: Place, page: number): Place | null {
  const far = event.ctrlKey || event.metaKey
  const step = far ? Infinity : 1
  const places: Record<string, Place> = {
    ArrowUp: { row: row - step, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: row - page, column },
    PageDown: { row: row + page, column },
    Home: { row: far ? 0 : row, column: 0 },
    End: { row: far ? Infinity : row, column: Infinity },
  }
  return event.altKey ? null : (places[event.key] ?? null)
}
