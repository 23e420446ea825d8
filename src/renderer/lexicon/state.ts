import { createEventHook } from '@vueuse/core'
import { computed, inject, onActivated, onDeactivated, provide, reactive, ref, watch } from 'vue'
import type { ComputedRef, InjectionKey, Ref } from 'vue'
import type { Column } from '../../shared/edits.ts'
import type { LexiconQuery, SetView } from '../../shared/lexicon.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useColumns } from './columns.ts'
import { useRows, type Rows } from './rows.ts'
import { useSelection, type Selection } from './selection.ts'

/** What the parts of the Lexicon screen share. */
export interface Lexicon extends Rows, Selection, ReturnType<typeof useColumns> {
  query: LexiconQuery
  /** False while another screen is shown. */
  active: Ref<boolean>
  /** The set under the cursor. */
  current: ComputedRef<SetView | undefined>
  /** The ids of the sets that the selection touches. */
  selected: ComputedRef<number[]>
  /** Drops the search and the filter. */
  showAll(): void
  /** Puts the cursor on a set, dropping the search and the filter if they hide it. */
  goTo(set: number, column?: Column): Promise<void>
  /** Asks the grid to take the keyboard and to bring the cursor into view. */
  summon: ReturnType<typeof createEventHook<void>>
}

const key: InjectionKey<Lexicon> = Symbol('lexicon')

/** Makes the screen's state, which follows the project for as long as the screen is shown. */
export function provideLexicon(): Lexicon {
  const workspace = useWorkspace()
  const query = reactive<LexiconQuery>({ search: '', show: 'all' })
  const active = ref(true)
  onActivated(() => (active.value = true))
  onDeactivated(() => (active.value = false))

  const layout = useColumns()
  const rows: Rows = useRows(
    () => query,
    () => rows.ids.value[selection.cursor.value.row],
  )
  const selection = useSelection(rows.ids, layout.columns)
  const summon = createEventHook<void>()

  let shown = ''
  function update(): Promise<void> | undefined {
    const wanted = JSON.stringify([workspace.project?.revision, query])
    if (!active.value || !workspace.project || wanted === shown) return
    shown = wanted
    return rows.refresh()
  }
  watch([active, query, () => workspace.project?.revision], update, { immediate: true })

  watch(layout.columns, (columns) => {
    if (!columns.some(({ key }) => key === query.sort?.column)) query.sort = undefined
  })

  function showAll(): void {
    Object.assign(query, { search: '', show: 'all' })
  }

  async function goTo(set: number, column?: Column): Promise<void> {
    await rows.refresh()
    if (!rows.ids.value.includes(set)) {
      showAll()
      await update()
    }
    const row = rows.ids.value.indexOf(set)
    if (row < 0) return
    const index = layout.columns.value.findIndex(({ key }) => key === column)
    selection.select(index < 0 ? { row } : { row, column: index })
    await summon.trigger()
  }

  const current = computed(() => rows.sets.value.get(rows.ids.value[selection.cursor.value.row] ?? 0))
  const selected = computed(() =>
    rows.ids.value.slice(selection.range.value.top, selection.range.value.bottom + 1),
  )

  const lexicon = {
    ...rows,
    ...selection,
    ...layout,
    query,
    active,
    current,
    selected,
    showAll,
    goTo,
    summon,
  }
  provide(key, lexicon)
  return lexicon
}

export function useLexicon(): Lexicon {
  return inject(key) as Lexicon
}
