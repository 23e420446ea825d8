import { shallowRef, type Ref } from 'vue'
import type { Column } from '../../../shared/lexicon/edits.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { holdTyping } from '../../typing/type-ahead.ts'
import { saveBeforeLeaving } from '../../typing/unsaved.ts'
import { cellText } from '../cells.ts'
import type { Lexicon } from '../state.ts'

/** The cell being edited. `set` is null in the row after the last. Once `opened`, arrows move within its text. */
interface Editing {
  set: number | null
  column: Column
  opened: boolean
  before?: string
}

export interface CellEditor {
  editing: Ref<Editing | null>
  /** Text has arrived in the field, and replaces that of the cell under the cursor. */
  begin(): void
  /** Puts the cell's own text in the field. */
  open(): void
  /** Stores the text, if there is a change. Answers with the edit's result, `null` for no edit, `undefined` for a refusal. */
  finish(): Promise<EditResult | null | undefined>
  cancel(): void
}

/** Editing the cell under the cursor, in a `field` that lies over it. `onStart` hears when an edit starts. */
export function useCellEditor(
  field: Readonly<Ref<HTMLElement | null>>,
  { ids, columns, cursor, current, isReading, refresh }: Lexicon,
  onStart: () => void,
): CellEditor {
  const workspace = useWorkspace()
  const editing = shallowRef<Editing | null>(null)
  /** Text that could not be stored is there again when its cell is opened. */
  let refused: (Pick<Editing, 'set' | 'column'> & { text: string }) | null = null

  function start(opened: boolean): void {
    const [set = null, column] = [ids.value[cursor.value.row], columns.value[cursor.value.column]?.key]
    if (editing.value || !field.value || column === undefined) return
    const before = !opened ? undefined : current.value ? cellText(current.value, column) : ''
    if (before !== undefined) {
      field.value.focus({ preventScroll: true })
      field.value.textContent = refused?.set === set && refused.column === column ? refused.text : before
      getSelection()?.setPosition(field.value, field.value.childNodes.length)
    }
    editing.value = { set, column, opened, before }
    onStart()
  }

  /** A cell is never opened with text that an edit under way has already replaced. */
  function open(): void {
    const isKnown = (): boolean => current.value !== undefined || cursor.value.row === ids.value.length
    if (!workspace.isEditing && !isReading() && isKnown()) return start(true)
    void holdTyping(async () => {
      await refresh()
      return isKnown() && start(true)
    })
  }

  function cancel(): void {
    if (editing.value && field.value) field.value.textContent = ''
    editing.value = null
  }

  async function finish(): Promise<EditResult | null | undefined> {
    if (!editing.value || !field.value) return null
    const [{ set, column, before }, text] = [editing.value, field.value.textContent]
    cancel()
    if (text === before || (set === null && text.trim() === '')) return null
    const result = await workspace.edit(
      set === null
        ? { kind: 'setCells', cells: [], newSets: [[{ column, text }]] }
        : { kind: 'setCells', cells: [{ set, column, text }] },
    )
    if (!result) refused = { set, column, text }
    else if (refused?.set === set && refused.column === column) refused = null
    return result
  }

  saveBeforeLeaving(async () => (await finish()) !== undefined)
  return { editing, begin: () => start(false), open, finish, cancel }
}
