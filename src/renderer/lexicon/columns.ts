import { clamp, useLocalStorage } from '@vueuse/core'
import { computed, reactive, watch, type ComputedRef } from 'vue'
import type { Column } from '../../shared/lexicon/edits.ts'
import { useWorkspace } from '../app/workspace.ts'
import { shownText } from './cells.ts'
import { readSets } from './rows.ts'
import { unlessSame } from './stable.ts'

export interface GridColumn {
  key: Column
  label: string
  role: 'code' | 'gloss' | 'protoform' | 'reflex' | 'note'
  /** Whether it stays in view while the others scroll sideways. */
  pinned: boolean
  /** A language that is neither the node in view nor one of its witnesses. */
  isOutside: boolean
  left: number
  width: number
}

/** The least and the most that a column is given unasked, in pixels. A protoform needs room for a proposal's mark. */
const usualWidths = {
  code: [60, 120],
  gloss: [104, 168],
  protoform: [176, 220],
  reflex: [104, 220],
  note: [260, 260],
} as const
const leastWidth = 48
const markWidth = 20
const sampleSize = 300

/** Roughly the room that a text takes in a cell. Diacritics take none, and spaces little. */
function roomFor(text: string): number {
  return 20 + 8.5 * text.replace(/[\p{M}\s]/gu, '').length + 3 * text.split(' ').length
}

/** The grid's columns: code, gloss and protoform, the witnesses and the other languages that are not hidden, and the note. */
export function useColumns(): {
  columns: ComputedRef<GridColumn[]>
  resize: (column: Column, width: number) => void
  /** Gives each column that has no width yet one that suits most of these sets, judging by a sample. */
  fit: (ids: number[]) => Promise<void>
} {
  const workspace = useWorkspace()
  const widths = reactive(new Map<Column, number>())
  /** The widths that the linguist has dragged. They suit a screen, so this computer keeps them, not the project. */
  const chosen = useLocalStorage<Partial<Record<Column, number>>>(
    `column widths of ${workspace.project?.path}`,
    {},
    { writeDefaults: false },
  )

  const columns = computed((previous?: GridColumn[]) => {
    const list: GridColumn[] = []
    let left = 0
    function add(key: Column, label: string, role: GridColumn['role'], isOutside = false): void {
      const width = chosen.value[key] ?? widths.get(key) ?? usualWidths[role][0]
      list.push({ key, label, role, pinned: role !== 'reflex' && role !== 'note', isOutside, left, width })
      left += width
    }
    add('code', 'ID', 'code')
    add('gloss', 'Gloss', 'gloss')
    if (workspace.target) add(workspace.target.id, workspace.target.name, 'protoform')
    for (const { id, name, hidden } of workspace.daughters) if (!hidden) add(id, name, 'reflex')
    for (const { id, name, hidden } of workspace.others) if (!hidden) add(id, name, 'reflex', true)
    add('note', 'Note', 'note')
    return unlessSame(list, previous)
  })

  watch(
    () => workspace.target?.id,
    (target) => target && widths.delete(target),
  )
  watch(
    () => workspace.project?.transcription,
    () => workspace.project?.languages.forEach(({ id }) => widths.delete(id)),
  )

  async function fit(ids: number[]): Promise<void> {
    const unfitted = (): GridColumn[] => columns.value.filter(({ key }) => !widths.has(key))
    if (ids.length === 0 || unfitted().length === 0) return
    const stride = Math.ceil(ids.length / sampleSize)
    const sample = await readSets(ids.filter((_, index) => index % stride === 0))
    for (const { key, label, role } of unfitted()) {
      const texts = sample.map((set) => shownText(set, key)).filter((text) => text !== '')
      const usual =
        texts.map(roomFor).sort((first, second) => first - second)[Math.floor(texts.length * 0.85)] ?? 0
      const isMarked = sample.some(({ members }) =>
        members.some(({ form }) => form.language === key && form.transcript === 'generated'),
      )
      const heading = role === 'code' ? 0 : Math.min(150, 10 + roomFor(label))
      const [least, most] = usualWidths[role]
      widths.set(key, Math.round(clamp(Math.max(usual + (isMarked ? markWidth : 0), heading), least, most)))
    }
  }

  return {
    columns,
    fit,
    resize: (column, width) => (chosen.value[column] = Math.max(leastWidth, Math.round(width))),
  }
}
