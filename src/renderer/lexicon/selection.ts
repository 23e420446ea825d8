import { clamp } from '@vueuse/core'
import { computed, shallowRef, watch, type ComputedRef, type Ref } from 'vue'
import type { GridColumn } from './columns.ts'

/** A cell, by its indexes in the grid. */
export interface Place {
  row: number
  column: number
}

/** A rectangle of cells, with both ends included. */
export interface CellRange {
  top: number
  bottom: number
  left: number
  right: number
}

export interface Selection {
  /** The cell that typing goes to. */
  cursor: Readonly<Ref<Place>>
  /** The opposite corner of the range. */
  corner: Readonly<Ref<Place>>
  range: ComputedRef<CellRange>
  /** Moves the cursor or, to `extend` the range, its corner. A place outside the grid means the nearest one. */
  select(place: Partial<Place>, extend?: boolean): void
  /** Puts the cursor in the row after the last, where typing adds a set. */
  selectNewRow(column: number): void
}

/** A spreadsheet's selection. The cursor stays with its set and its column when they move. */
export function useSelection(ids: Ref<number[]>, columns: Ref<GridColumn[]>): Selection {
  const cursor = shallowRef<Place>({ row: 0, column: 1 })
  const corner = shallowRef(cursor.value)

  function inside({ row, column }: Place): Place {
    return {
      row: clamp(row, 0, Math.max(0, ids.value.length - 1)),
      column: clamp(column, 0, columns.value.length - 1),
    }
  }

  function select(place: Partial<Place>, extend = false): void {
    const isInNewRow = ids.value.length > 0 && cursor.value.row === ids.value.length
    if (isInNewRow && place.row === undefined) return selectNewRow(place.column ?? cursor.value.column)
    corner.value = inside({ ...(extend ? corner : cursor).value, ...place })
    if (!extend || isInNewRow) cursor.value = corner.value
  }

  function selectNewRow(column: number): void {
    cursor.value = corner.value = { ...inside({ row: 0, column }), row: ids.value.length }
  }

  /** A range survives only if it holds what it held, so that no key acts on cells that were never selected. */
  function follow<Key>(axis: keyof Place, now: Key[], before: Key[]): void {
    const [from, to] = [cursor.value[axis], corner.value[axis]]
    const found = now.indexOf(before[from] as Key)
    const shift = found < 0 ? 0 : found - from
    const first = Math.min(from, to)
    const held = before.slice(first, Math.max(from, to) + 1)
    const whole = held.every((key, index) => now[first + shift + index] === key)
    if (whole && shift === 0) return
    cursor.value = inside({ ...cursor.value, [axis]: from + shift })
    corner.value = whole ? inside({ ...corner.value, [axis]: to + shift }) : cursor.value
  }

  watch(
    ids,
    (now, before) =>
      before.length > 0 && cursor.value.row === before.length
        ? selectNewRow(cursor.value.column)
        : follow('row', now, before),
    { flush: 'sync' },
  )
  // In the protoforms' column it stays when the node changes, or the next text would go to the node that was left.
  const keysOf = (list: GridColumn[]): unknown[] =>
    list.map(({ key, role }) => (role === 'protoform' ? role : key))
  watch(
    columns,
    (now, before) => {
      const left = before[cursor.value.column]?.key
      const subgroup = now.findIndex(({ folded }) => folded?.some((language) => language === left))
      if (subgroup >= 0 && before[cursor.value.column]?.role === 'reflex') select({ column: subgroup })
      else follow('column', keysOf(now), keysOf(before))
    },
    { flush: 'sync' },
  )

  const range = computed(() => {
    const [one, other] = [cursor.value, corner.value]
    const [left, right] = [Math.min(one.column, other.column), Math.max(one.column, other.column)]
    // The compact view lists languages in no fixed order, so a range has one of them, or all.
    const takesList = left < right && columns.value[right]?.isListed
    return {
      top: Math.min(one.row, other.row),
      bottom: Math.max(one.row, other.row),
      left: takesList
        ? Math.min(
            left,
            columns.value.findIndex(({ isListed }) => isListed),
          )
        : left,
      right: takesList ? columns.value.length - 1 : right,
    }
  })

  return { cursor, corner, range, select, selectNewRow }
}
