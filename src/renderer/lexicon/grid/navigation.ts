import { nextTick, watch } from 'vue'
import { holdTyping } from '../../typing/type-ahead.ts'
import type { Place } from '../selection.ts'
import type { Lexicon } from '../state.ts'
import type { CellEditor } from './editor.ts'

/** Cells of one row that are typed in or tabbed through, from `column` on. */
interface Run {
  column: number
  /** The rows as they were when it began, and which of them it is in. */
  ids: readonly number[]
  row: number
  hasText: boolean
}

export interface Navigation {
  /** Stores the edit and goes to a cell. With `adds`, a row past the last means the new one. */
  move(place: Place, options?: { extend?: boolean; adds?: boolean }): void
  /** Goes along the row, and from the end of one that is being typed to the next. Tells whether there was such a cell. */
  tab(step: number): boolean
  /** Goes to the column in which the run began. */
  nextRow(step: number): void
  /** Notes that an edit has begun. */
  typed(): void
  hasTyped(): boolean
}

/** Moving through the grid while typing, as in a spreadsheet. */
export function useNavigation(
  { ids, columns, cursor, corner, select, selectNewRow, goTo, revealCursor }: Lexicon,
  { editing, finish }: CellEditor,
  reveal: (place: Place) => void,
): Navigation {
  let run: Run | null = null
  revealCursor.on(({ focus }) => focus && !editing.value && (run = null))
  const startRun = (): Run => (run ??= { ...cursor.value, ids: ids.value, hasText: false })
  // A new search or order takes the cursor to another set.
  watch(
    () => ids.value[cursor.value.row],
    (set) => run && run.row < run.ids.length && run.ids[run.row] !== set && (run = null),
  )

  function move({ row, column }: Place, { extend = false, adds = false } = {}): void {
    const [isAdding, isSameRow, destination] = [
      editing.value?.set === null,
      row === cursor.value.row,
      ids.value[row],
    ]
    const arrive = (row: number): void => {
      if (adds && row >= ids.value.length) selectNewRow(column)
      else select({ row, column }, extend)
      void nextTick(() => reveal(corner.value))
    }
    run = null
    const stored = finish()
    if (!isAdding) return arrive(row)
    // Text in the new row makes it a set, which the next keys must wait for.
    void holdTyping(async () => {
      const result = await stored
      if (result === undefined) {
        run = null
        return false
      }
      if (result?.created) await goTo(result.created, undefined, { focus: false })
      arrive(isSameRow ? cursor.value.row : destination ? ids.value.indexOf(destination) : Infinity)
    })
  }

  /** Typing can move a set in a sorted grid, so the next row is the one that was next when the run began. */
  function nextRow(step: number): void {
    const { column, row, ids: before } = startRun()
    const next = ids.value.indexOf(before[row + step] ?? 0)
    const beyond = step > 0 && row >= before.length - 1 ? Infinity : cursor.value.row + step
    move({ row: next < 0 ? beyond : next, column }, { adds: true })
  }

  function tab(step: number): boolean {
    const { row, column } = cursor.value
    const ongoing = startRun()
    if (columns.value[column + step]) {
      move({ row, column: column + step }, { adds: true })
      run = ongoing
    } else if (ongoing.hasText && step > 0) nextRow(step)
    else return false
    return true
  }

  return {
    move,
    tab,
    nextRow,
    typed: () => void (startRun().hasText = true),
    hasTyped: () => run?.hasText ?? false,
  }
}
