import { Mutex } from 'async-mutex'
import { computed, type ComputedRef, type Ref, ref, shallowRef } from 'vue'
import type { AlignedRow } from '../../core/alignment/aligned.ts'
import type { Changed, Grid, Place } from '../../core/alignment/editing.ts'
import { messageOf } from '../../core/errors.ts'
import type { AlignmentView } from '../../shared/alignment/contract.ts'
import { watchProject } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'

/** The selection runs from the row `anchor` to the row `row`, in one column. */
export interface Cursor {
  row: number
  anchor: number
  column: number
}

export interface AlignmentState {
  /** Undefined until it has come, and null if the set is gone. */
  view: Readonly<Ref<AlignmentView | null | undefined>>
  /** The protoform, then the daughters by subgroups. */
  rows: ComputedRef<AlignedRow[]>
  grid: ComputedRef<Grid>
  cursor: Ref<Cursor>
  place: ComputedRef<Place>
  /** What the last undo or redo did, or why the last action failed. */
  notice: Ref<{ text: string; failed: boolean } | null>
  /** Does things in the order asked for, each on the outcome of the last, however fast the keys come. */
  enqueue(action: () => unknown): void
  apply(change: (grid: Grid, place: Place) => Changed): void
  release(): void
  undoOrRedo(direction: 'undo' | 'redo'): void
}

export function useAlignment(set: () => number): AlignmentState {
  const workspace = useWorkspace()
  const view = shallowRef<AlignmentView | null>()
  const cursor = ref<Cursor>({ row: 0, anchor: 0, column: 0 })
  const notice: AlignmentState['notice'] = ref(null)
  const lock = new Mutex()

  const rows = computed(() => {
    const order = new Map(
      workspace.project
        ? workspace.family.byBranch(workspace.project.node).map((id, position) => [id, position])
        : [],
    )
    const position = ({ language }: AlignedRow): number => order.get(language) ?? 0
    const daughters = view.value?.rows.toSorted((first, second) => position(first) - position(second)) ?? []
    return view.value?.protoform ? [view.value.protoform, ...daughters] : daughters
  })
  const grid = computed(() => ({
    rows: rows.value.map(({ cells }) => cells),
    aside: view.value?.aside ?? [],
  }))
  const place = computed(() => {
    const { row, anchor, column } = cursor.value
    const length = Math.abs(row - anchor) + 1
    return { rows: Array.from({ length }, (_, offset) => Math.min(row, anchor) + offset), column }
  })

  function enqueue(action: () => unknown): void {
    lock.runExclusive(action).catch((error) => (notice.value = { text: messageOf(error), failed: true }))
  }

  async function load(column?: number): Promise<void> {
    if (!workspace.project) return
    view.value = await ask('alignment.open', set())
    const within = (at: number, count: number): number => Math.max(0, Math.min(at, count - 1))
    cursor.value = {
      row: within(cursor.value.row, rows.value.length),
      anchor: within(cursor.value.anchor, rows.value.length),
      column: within(column ?? cursor.value.column, grid.value.aside.length),
    }
  }

  function apply(change: (grid: Grid, place: Place) => Changed): void {
    enqueue(async () => {
      const changed = grid.value.aside.length > 0 && change(grid.value, place.value)
      if (!changed || !view.value) return
      notice.value = null
      const kept = rows.value.map(({ member }, row) => ({ member, cells: changed.grid.rows[row]! }))
      await ask('lexicon.edit', {
        kind: 'keepAlignment',
        set: view.value.set,
        rows: kept,
        aside: changed.grid.aside,
      })
      await load(changed.column)
    })
  }

  function release(): void {
    enqueue(async () => {
      notice.value = null
      await ask('lexicon.edit', { kind: 'releaseAlignment', set: set() })
      await load()
    })
  }

  function undoOrRedo(direction: 'undo' | 'redo'): void {
    enqueue(async () => {
      const step = await ask(`history.${direction}`)
      const done = direction === 'undo' ? 'Undone' : 'Redone'
      notice.value = { text: step === null ? `Nothing to ${direction}.` : `${done}: ${step}`, failed: false }
      await load()
    })
  }

  watchProject(() => enqueue(() => load()), { argument: set })
  return { view, rows, grid, cursor, place, notice, enqueue, apply, release, undoOrRedo }
}
