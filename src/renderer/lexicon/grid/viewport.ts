import { useVirtualizer } from '@tanstack/vue-virtual'
import { useElementSize, useEventListener } from '@vueuse/core'
import { computed, nextTick, onActivated, watch, type ComputedRef, type CSSProperties, type Ref } from 'vue'
import { useViews } from '../../app/views.ts'
import type { GridColumn } from '../columns.ts'
import type { Place } from '../selection.ts'
import type { Lexicon } from '../state.ts'

/** The height of every row, the header included, in pixels. In the compact view, a row may be higher. */
export const rowHeight = 28
/** The least room for the compact view's list. */
const listWidth = 280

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
  /** Where a row begins, below the header. For the row after the last, that is the height of them all. */
  topOf(row: number): number
  /** How many rows Page Down moves. */
  pageLength(): number
  /** Notes the heights of the compact rows, whenever they have been drawn. What is in view stays where it is. */
  measure(): Promise<void>
  /** Scrolls as little as brings a cell into view. After a `leap`, a row that was out of view is put in the middle. */
  reveal(place: Place, leap?: boolean): void
  /** The cell at a point of the window; row -1 is the header. */
  placeAt(point: { clientX: number; clientY: number }): Place
}

/** The part of the grid that is in view. Only that part is drawn, and only its sets are read. */
export function useViewport(scroller: Readonly<Ref<HTMLElement | null>>, lexicon: Lexicon): Viewport {
  const views = useViews()
  const all = lexicon.columns
  const { width: room } = useElementSize(scroller)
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
  down.value.shouldAdjustScrollPositionOnItemSizeChange = () => false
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
      if (column.isListed) return []
      if (!column.pinned && (index < firstColumn.value || index > lastColumn.value)) return []
      const edge = column.pinned && !all.value[index + 1]?.pinned
      return { ...column, index, edge, style: { left: `${column.left}px`, width: `${column.width}px` } }
    }),
  )
  const pinnedWidth = computed(() => all.value.find(({ pinned }) => !pinned)?.left ?? 0)
  const width = computed(() =>
    views.isCompact
      ? Math.max(Math.floor(room.value), pinnedWidth.value + listWidth)
      : all.value.reduce((sum, column) => sum + column.width, 0),
  )

  function topOf(row: number): number {
    if (!views.isCompact) return row * rowHeight
    const total = down.value.getTotalSize()
    return row >= lexicon.ids.value.length
      ? total + (row - lexicon.ids.value.length) * rowHeight
      : (down.value.measurementsCache[row]?.start ?? 0)
  }

  /** The cell that was last revealed. It is kept in view while the rows around it arrive and find their heights. */
  let followed: Place | null = null
  useEventListener(scroller, ['wheel', 'pointerdown'], () => (followed = null), {
    passive: true,
    capture: true,
  })
  watch(lexicon.query, () => (followed = null))
  watch(lexicon.corner, (place) => (followed &&= place))

  async function measure(): Promise<void> {
    const element = scroller.value
    if (!views.isCompact || !element?.isConnected) return
    const top = element.scrollTop
    const changes = [...element.querySelectorAll<HTMLElement>('[data-row]')].flatMap(
      ({ dataset, offsetHeight }) => {
        const row = Number(dataset.row)
        const growth = offsetHeight - (topOf(row + 1) - topOf(row))
        return growth === 0 ? [] : { row, height: offsetHeight, shift: topOf(row) < top ? growth : 0 }
      },
    )
    if (changes.length === 0) return
    for (const { row, height } of changes) down.value.resizeItem(row, height)
    await nextTick()
    element.scrollTop += changes.reduce((sum, { shift }) => sum + shift, 0)
    if (followed) reveal(followed)
  }
  useEventListener(document.fonts, 'loadingdone', measure)
  watch(
    () => views.isCompact,
    () => down.value.measure(),
  )

  watch([rows, lexicon.cursor], ([shown]) => {
    if (lexicon.isShown() && shown.length > 0) void lexicon.watchRows(shown[0] ?? 0, shown.at(-1) ?? 0)
  })

  // An element forgets how far it was scrolled when it leaves the page.
  onActivated(() => scroller.value?.scrollTo(across.value.scrollOffset ?? 0, down.value.scrollOffset ?? 0))

  function reveal(place: Place, leap = false): void {
    const [element, column] = [scroller.value, all.value[place.column]]
    if (!element || !column) return
    followed = place
    const [top, bottom] = [topOf(place.row), topOf(place.row + 1)]
    const nearest = Math.min(top, Math.max(element.scrollTop, bottom + rowHeight - element.clientHeight))
    const isFar = leap && Math.abs(nearest - element.scrollTop) > rowHeight
    element.scrollTop = isFar ? top - element.clientHeight / 2 : nearest
    if (column.pinned || column.isListed) return
    const least = column.left + column.width - element.clientWidth
    element.scrollLeft = Math.min(column.left - pinnedWidth.value, Math.max(element.scrollLeft, least))
  }

  function placeAt({ clientX, clientY }: { clientX: number; clientY: number }): Place {
    const element = scroller.value as HTMLElement
    const box = element.getBoundingClientRect()
    const inView = clientX - box.left
    const offset = inView < pinnedWidth.value ? inView : inView + element.scrollLeft
    const height = clientY - box.top + element.scrollTop - rowHeight
    const column = all.value.findLastIndex(({ left }) => left <= offset)
    if (!views.isCompact) return { row: Math.floor(height / rowHeight), column }
    const row = down.value.getVirtualItemForOffset(height)?.index ?? 0
    if (!all.value[column]?.isListed) return { row, column }
    // Between the forms, the selection keeps its column.
    const cell = document.elementFromPoint(clientX, clientY)?.closest('[role=gridcell]')
    return { row, column: cell ? Number(cell.ariaColIndex) - 1 : lexicon.corner.value.column }
  }

  function pageLength(): number {
    const height = scroller.value?.clientHeight ?? 0
    if (!views.isCompact) return Math.floor(height / rowHeight) - 2
    const { startIndex = 0, endIndex = 0 } = down.value.range ?? {}
    return Math.max(1, endIndex - startIndex - 1)
  }

  return { rows, columns, width, topOf, pageLength, measure, reveal, placeAt }
}
