import { useVirtualizer } from '@tanstack/vue-virtual'
import { computed, onActivated, watch, type ComputedRef, type CSSProperties, type Ref } from 'vue'
import type { GridColumn } from '../columns.ts'
import type { Place } from '../selection.ts'
import type { Lexicon } from '../state.ts'

/** The height of every row, the header included, in pixels. */
export const rowHeight = 28

export interface ShownColumn extends GridColumn {
  index: number
  style: CSSProperties
  /** Whether it is the last of the pinned columns. */
  edge: boolean
}

export interface Viewport {
  /** The indexes of the rows that are drawn. */
  rows: ComputedRef<number[]>
  columns: ComputedRef<ShownColumn[]>
  width: ComputedRef<number>
  /** Scrolls as little as brings a cell into view. After a `leap`, a row that was out of view is put in the middle. */
  reveal(place: Place, leap?: boolean): void
  /** The cell at a point of the window; row -1 is the header. */
  placeAt(point: { clientX: number; clientY: number }): Place
}

/** The part of the grid that is in view. Only that part is drawn, and only its sets are read. */
export function useViewport(scroller: Readonly<Ref<HTMLElement | null>>, lexicon: Lexicon): Viewport {
  const all = lexicon.columns
  const getScrollElement = (): HTMLElement | null => scroller.value
  const estimateHeight = (): number => rowHeight
  const down = useVirtualizer(
    computed(() => ({
      count: lexicon.ids.value.length,
      getScrollElement,
      estimateSize: estimateHeight,
      overscan: 3,
    })),
  )
  const across = useVirtualizer(
    computed(() => ({
      count: all.value.length,
      getScrollElement,
      estimateSize: (index: number) => all.value[index]?.width ?? 0,
      horizontal: true,
      overscan: 1,
    })),
  )
  watch(all, () => across.value.measure())

  const rows = computed(() => down.value.getVirtualItems().map(({ index }) => index))
  const firstColumn = computed(() => across.value.getVirtualItems()[0]?.index ?? 0)
  const lastColumn = computed(() => across.value.getVirtualItems().at(-1)?.index ?? 0)
  const columns = computed(() =>
    all.value.flatMap((column, index) => {
      if (!column.pinned && (index < firstColumn.value || index > lastColumn.value)) return []
      const edge = column.pinned && !all.value[index + 1]?.pinned
      return { ...column, index, edge, style: { left: `${column.left}px`, width: `${column.width}px` } }
    }),
  )
  const width = computed(() => all.value.reduce((sum, column) => sum + column.width, 0))
  const pinnedWidth = computed(() => all.value.find(({ pinned }) => !pinned)?.left ?? 0)

  watch([rows, lexicon.cursor], ([shown]) => {
    if (lexicon.isShown() && shown.length > 0) void lexicon.watchRows(shown[0] ?? 0, shown.at(-1) ?? 0)
  })

  // An element forgets how far it was scrolled when it leaves the page.
  onActivated(() => scroller.value?.scrollTo(across.value.scrollOffset ?? 0, down.value.scrollOffset ?? 0))

  function reveal(place: Place, leap = false): void {
    const [element, column] = [scroller.value, all.value[place.column]]
    if (!element || !column) return
    const top = place.row * rowHeight
    const nearest = Math.min(top, Math.max(element.scrollTop, top + 2 * rowHeight - element.clientHeight))
    const isFar = leap && Math.abs(nearest - element.scrollTop) > rowHeight
    element.scrollTop = isFar ? top - element.clientHeight / 2 : nearest
    if (column.pinned) return
    const least = column.left + column.width - element.clientWidth
    element.scrollLeft = Math.min(column.left - pinnedWidth.value, Math.max(element.scrollLeft, least))
  }

  function placeAt({ clientX, clientY }: { clientX: number; clientY: number }): Place {
    const element = scroller.value as HTMLElement
    const box = element.getBoundingClientRect()
    const inView = clientX - box.left
    const offset = inView < pinnedWidth.value ? inView : inView + element.scrollLeft
    return {
      row: Math.floor((clientY - box.top + element.scrollTop) / rowHeight) - 1,
      column: all.value.findLastIndex(({ left }) => left <= offset),
    }
  }

  return { rows, columns, width, reveal, placeAt }
}
