import { computed, reactive, type ComputedRef } from 'vue'
import type { Column } from '../../shared/edits.ts'
import { useWorkspace } from '../app/workspace.ts'

export interface GridColumn {
  key: Column
  label: string
  role: 'code' | 'gloss' | 'protoform' | 'reflex' | 'note'
  /** Whether it stays in view while the others scroll sideways. */
  pinned: boolean
  left: number
  width: number
}

const usualWidths = { code: 64, gloss: 128, protoform: 176, reflex: 120, note: 260 }
const leastWidth = 48

/** The grid's columns: code, gloss and protoform, then the languages that are not hidden, then the note. */
export function useColumns(): {
  columns: ComputedRef<GridColumn[]>
  resize: (column: Column, width: number) => void
} {
  const workspace = useWorkspace()
  const widths = reactive(new Map<Column, number>())

  const columns = computed(() => {
    const list: GridColumn[] = []
    let left = 0
    function add(key: Column, label: string, role: GridColumn['role']): void {
      const width = widths.get(key) ?? usualWidths[role]
      list.push({ key, label, role, pinned: role !== 'reflex' && role !== 'note', left, width })
      left += width
    }
    add('code', 'ID', 'code')
    add('gloss', 'Gloss', 'gloss')
    if (workspace.target) add(workspace.target.id, workspace.target.name, 'protoform')
    for (const { id, name, hidden } of workspace.daughters) if (!hidden) add(id, name, 'reflex')
    add('note', 'Note', 'note')
    return list
  })

  return { columns, resize: (column, width) => widths.set(column, Math.max(leastWidth, Math.round(width))) }
}
