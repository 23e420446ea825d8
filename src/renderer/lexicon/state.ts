import { createEventHook, useDebounceFn, type EventHook } from '@vueuse/core'
import { computed, inject, provide, reactive, ref, shallowReactive, watch } from 'vue'
import type { ComputedRef, InjectionKey, Ref } from 'vue'
import type { Column } from '../../shared/lexicon/edits.ts'
import type { FormPlace, LexiconQuery, LooseForm, SetView } from '../../shared/lexicon/contract.ts'
import { watchProject } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useIsShown } from '../app/shown.ts'
import { useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'
import { holdTyping } from '../typing/type-ahead.ts'
import { useColumns } from './columns.ts'
import { unfoldTo } from './folding.ts'
import { useRows, type Rows } from './rows.ts'
import { useSelection, type Selection } from './selection.ts'

/** What the parts of the Lexicon screen share. */
export interface Lexicon extends Rows, Selection, ReturnType<typeof useColumns> {
  query: LexiconQuery
  /** False while another screen is shown. */
  isShown(): boolean
  /** The set under the cursor. */
  current: ComputedRef<SetView | undefined>
  /** The ids of the sets that the selection touches. */
  selected: ComputedRef<number[]>
  /** Drops the search and the filter. */
  showAll(): void
  /** Puts the cursor on a set, dropping the search and the filter if they hide it. */
  goTo(set: number, column?: Column, options?: { focus: boolean }): Promise<void>
  /** Leads to a form's cell, or to the list of unassigned forms if it has no set. */
  goToForm(place: FormPlace): Promise<void>
  /** Asks the grid to bring the cursor into view, and perhaps to take the keyboard. */
  revealCursor: EventHook<{ focus: boolean }>
  /** The side panel's tab. */
  panel: Ref<'set' | 'loose' | 'sounds' | 'problems' | 'history'>
  /** What the list of unassigned forms is narrowed to. */
  looseQuery: { search: string; language?: number }
  /** The unassigned forms that are ticked, by id. They outlast a search, so that a set can be gathered from several. */
  looseTicks: Map<number, LooseForm>
  dialog: Ref<'languages' | 'transcriptions' | 'sources' | 'replace' | 'merge' | null>
  languageName(language: number): string
}

const key: InjectionKey<Lexicon> = Symbol('lexicon')

/** Makes the screen's state, which follows the project for as long as the screen is shown. */
export function provideLexicon(): Lexicon {
  const workspace = useWorkspace()
  const messages = useMessages()
  const query = reactive<LexiconQuery>({ search: '', match: 'loose', show: 'all' })
  const panel: Lexicon['panel'] = ref('set')
  const looseQuery = reactive<Lexicon['looseQuery']>({ search: '' })
  const isShown = useIsShown()
  const languageName = workspace.nameOf

  const layout = useColumns()
  const rows: Rows = useRows(
    () => query,
    () => rows.ids.value[selection.cursor.value.row],
    answered,
  )
  const selection = useSelection(rows.ids, layout.columns)
  const revealCursor = createEventHook<{ focus: boolean }>()

  watchProject(rows.refresh, { argument: () => query, isShown })

  watch(
    () => workspace.target?.id,
    () => isShown() && !lexicon.dialog.value && revealCursor.trigger({ focus: true }),
  )

  // Columns that come into view need their widths, and in the other view the cursor is elsewhere on the screen.
  const views = useViews()
  watch([() => views.isCompact, () => layout.columns.value.length], async ([isCompact], [wasCompact]) => {
    await messages.attempt(() => layout.fit(rows.ids.value))
    if (isCompact !== wasCompact) await revealCursor.trigger({ focus: false })
  })

  const prepareSearch = useDebounceFn(
    () => isShown() && ask('lexicon.prepareSearch').catch(() => undefined),
    300,
  )

  watch([layout.columns, () => workspace.project?.languages.length], ([columns]) => {
    if (query.sort && !columns.some(({ key }) => key === query.sort?.column)) query.sort = undefined
    for (const narrowed of [query, looseQuery]) {
      if (narrowed.language && languageName(narrowed.language) === '') narrowed.language = undefined
    }
  })

  // A new search or order starts from the top. A change to the project leaves the cursor with its set.
  let startOver = false
  watch(query, () => (startOver = true), { flush: 'sync' })

  function answered(): void {
    if (startOver) {
      if (query.language) unfoldTo(query.language)
      const searched = layout.columns.value.findIndex(({ key }) => key === query.language)
      selection.select(searched < 0 ? { row: 0 } : { row: 0, column: searched })
      if (searched >= 0) void revealCursor.trigger({ focus: false })
    }
    startOver = false
    void messages.attempt(() => layout.fit(rows.ids.value))
    void prepareSearch()
  }

  function showAll(): void {
    Object.assign(query, { search: '', show: 'all', source: undefined })
  }

  function goTo(set: number, column?: Column, { focus } = { focus: true }): Promise<void> {
    return focus ? holdTyping(() => showSet(set, column, focus)) : showSet(set, column, focus)
  }

  async function showSet(set: number, column: Column | undefined, focus: boolean): Promise<void> {
    await rows.refresh()
    if (!rows.ids.value.includes(set)) {
      showAll()
      await rows.refresh()
    }
    const row = rows.ids.value.indexOf(set)
    if (row < 0) return
    if (typeof column === 'number') unfoldTo(column)
    const index = layout.columns.value.findIndex(({ key }) => key === column)
    selection.select(index < 0 ? { row } : { row, column: index })
    await revealCursor.trigger({ focus })
  }

  async function goToForm({ set, language, text }: FormPlace): Promise<void> {
    if (set === null) {
      Object.assign(looseQuery, { search: text, language: language ?? undefined })
      panel.value = 'loose'
      return
    }
    await goTo(set, language ?? 'code')
    if (language !== null && !layout.columns.value.some(({ key }) => key === language)) {
      messages.say(`${languageName(language)} is hidden from the grid. Its form is under Set.`)
    }
  }

  const current = computed(() => rows.sets.value.get(rows.ids.value[selection.cursor.value.row] ?? 0))
  const selected = computed(() =>
    rows.ids.value.slice(selection.range.value.top, selection.range.value.bottom + 1),
  )

  const lexicon: Lexicon = {
    ...{ ...rows, ...selection, ...layout },
    ...{ query, isShown, current, selected, revealCursor, panel, looseQuery, dialog: ref(null) },
    looseTicks: shallowReactive(new Map()),
    ...{ showAll, goTo, goToForm, languageName },
  }
  provide(key, lexicon)
  return lexicon
}

export function useLexicon(): Lexicon {
  return inject(key) as Lexicon
}
