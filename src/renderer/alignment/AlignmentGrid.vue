<script setup lang="ts">
import { computed, ref, useId, watch } from 'vue'
import type { AlignedRow } from '../../core/alignment/aligned.ts'
import type { Place } from '../../core/alignment/editing.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { soundClass } from '../../core/phonology/sound-classes.ts'
import type { AlignmentView } from '../../shared/alignment/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import type { Cursor } from './useAlignment.ts'

const { view, cursor, place } = defineProps<{
  view: AlignmentView
  rows: AlignedRow[]
  cursor: Cursor
  place: Place
}>()
const emit = defineEmits<{ select: [cursor: Cursor]; drag: [columns: number]; aside: [column: number] }>()
const workspace = useWorkspace()
const names = computed(() => new Map(workspace.project?.languages.map(({ id, name }) => [id, name])))

/** Classes that are near in sound are near in hue. */
const hues: [RegExp, number][] = [
  [/vowel/, 85],
  [/nasal/, 190],
  [/glide/, 125],
  [/labial/, 20],
  [/dental/, 250],
  [/sibilant|affricate/, 295],
  [/rhotic|lateral/, 155],
  [/velar|laryngeal/, 340],
]

function describe(cell: Word): {
  title: string
  style?: { '--hue': number }
  class: Record<string, boolean>
} {
  const title = cell.length === 0 ? 'gap' : soundClass(cell.join(''))
  const hue = hues.find(([classes]) => classes.test(title))?.[1]
  return {
    title,
    style: hue === undefined ? undefined : { '--hue': hue },
    class: { tinted: hue !== undefined, gap: cell.length === 0 },
  }
}

const prefix = useId()
const cellId = (row: number, column: number): string => `${prefix}-${row}-${column}`
watch(
  () => cellId(cursor.row, cursor.column),
  (id) => document.getElementById(id)?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
  { flush: 'post' },
)

/** While the button is down: the column where it went down, and the one that the pointer is over. */
const drag = ref<{ from: number; to: number; row: number } | null>(null)

function press(event: PointerEvent, row: number, column: number): void {
  if (event.button !== 0) return
  const isInside = column === place.column && place.rows.includes(row)
  if (event.shiftKey || !isInside)
    emit('select', { row, column, anchor: event.shiftKey ? cursor.anchor : row })
  drag.value = event.shiftKey ? null : { from: column, to: column, row }
}

function drop(): void {
  if (!drag.value) return
  const { from, to, row } = drag.value
  drag.value = null
  if (to === from) emit('select', { row, anchor: row, column: from })
  else emit('drag', to - from)
}
</script>

<template>
  <table
    role="grid"
    tabindex="0"
    aria-label="Alignment"
    aria-multiselectable="true"
    :aria-activedescendant="cellId(cursor.row, cursor.column)"
    @pointerup="drop"
    @pointerleave="drag = null"
  >
    <thead>
      <tr>
        <th scope="col"><span class="visually-hidden">Language</span></th>
        <th v-for="(isAside, column) in view.aside" :key="column" scope="col">
          <button
            class="quiet"
            tabindex="-1"
            :aria-label="`Column ${column + 1}${isAside ? ', set aside' : ''}`"
            :title="isAside ? 'Set aside. Click to take it back in.' : 'Click to set this column aside.'"
            @mousedown.prevent
            @click="emit('aside', column)"
          >
            {{ isAside ? `(${column + 1})` : column + 1 }}
          </button>
        </th>
        <th scope="col"><span class="visually-hidden">Remarks</span></th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="({ member, language, cells, regular }, row) in rows"
        :key="member"
        :class="{ protoform: member === view.protoform?.member }"
      >
        <th scope="row" :title="names.get(language)">{{ names.get(language) }}</th>
        <td
          v-for="(cell, column) in cells"
          :id="cellId(row, column)"
          :key="column"
          v-bind="describe(cell)"
          role="gridcell"
          class="ipa cell"
          :class="{
            aside: view.aside[column],
            target: drag && drag.to !== drag.from && drag.to === column && place.rows.includes(row),
          }"
          :aria-label="cell.length === 0 ? 'gap' : undefined"
          :aria-selected="column === place.column && place.rows.includes(row)"
          @pointerdown="press($event, row, column)"
          @pointerenter="drag && (drag.to = column)"
        >
          {{ cell.join('.') || '–' }}
        </td>
        <td role="gridcell" class="remarks">
          <span v-if="!regular" class="tag" title="A loan, an exception or a doubtful member"
            >not counted</span
          >
          <span
            v-if="view.fitted.includes(member)"
            class="tag warn"
            title="Added or changed since the alignment was made"
            >fitted in</span
          >
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  border-spacing: 2px;
  outline: 0;
  user-select: none;
}

thead th {
  position: sticky;
  top: 0;
  z-index: 1;
  padding: 0;
  background: var(--paper);
}

thead button {
  width: 100%;
  min-height: 24px;
  color: var(--ink-soft);
  font-size: 11px;
  font-weight: 400;
}

tbody th {
  position: sticky;
  left: 0;
  max-width: 180px;
  padding: 0 12px 0 0;
  overflow: hidden;
  background: var(--paper);
  font-weight: 400;
  text-align: left;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.protoform > :is(th, .cell) {
  border-bottom: 2px solid var(--line-strong);
  font-weight: 700;
}

.cell {
  min-width: 38px;
  padding: 0 6px;
  border-radius: 3px;
  background: var(--panel);
  font-size: 17px;
  line-height: 26px;
  text-align: center;
  white-space: nowrap;
  cursor: grab;
  scroll-margin: 30px 40px 4px 200px;
}

.tinted {
  background: light-dark(oklch(0.955 0.032 var(--hue)), oklch(0.32 0.035 var(--hue)));
}

.gap {
  background: none;
  color: var(--ink-soft);
}

.aside {
  background: repeating-linear-gradient(135deg, transparent 0 4px, var(--line) 4px 5px);
  color: var(--ink-soft);
}

[aria-selected='true'] {
  outline: 2px solid var(--line-strong);
  outline-offset: -1px;
}

table:focus [aria-selected='true'] {
  outline-color: var(--accent);
}

.target {
  outline: 2px dashed var(--accent);
  outline-offset: -1px;
}

.remarks {
  padding-left: 8px;
  white-space: nowrap;
}
</style>
