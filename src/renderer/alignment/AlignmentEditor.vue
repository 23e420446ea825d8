<script setup lang="ts">
import { Redo2, Undo2 } from '@lucide/vue'
import { computed, useTemplateRef, watch } from 'vue'
import { type Changed, move, toggleAside } from '../../core/alignment/editing.ts'
import AlignmentGrid from './AlignmentGrid.vue'
import { alignmentCommands } from './commands.ts'
import { type Cursor, useAlignment } from './useAlignment.ts'

/** A set in columns, to read and to change. Every change is at once a step of the history. */
const { set, autofocus } = defineProps<{ set: number; autofocus?: boolean }>()
const { view, rows, grid, cursor, place, notice, enqueue, apply, release, undoOrRedo } = useAlignment(
  () => set,
)

const table = useTemplateRef('table')
const focus = (): void => (table.value?.$el as HTMLElement | undefined)?.focus({ preventScroll: true })
watch(table, () => autofocus && focus())

const isEmpty = computed(() => grid.value.aside.length === 0)

/** Runs a button's action, and gives the keyboard back to the columns. */
function pressed(action: () => void): void {
  action()
  focus()
}

function dragBy(columns: number): void {
  apply((start, { rows, column }) => {
    let changed: Changed = null
    for (let step = 0; step < Math.abs(columns); step++) {
      const from: NonNullable<Changed> = changed ?? { grid: start, column }
      changed = move(from.grid, { rows, column: from.column }, columns > 0 ? 1 : -1) ?? changed
    }
    return changed
  })
}

function walk(rowStep: number, columnStep: number, extend: boolean): void {
  enqueue(() => {
    const row = Math.max(0, Math.min(cursor.value.row + rowStep, rows.value.length - 1))
    const column = Math.max(0, Math.min(cursor.value.column + columnStep, grid.value.aside.length - 1))
    cursor.value = { row, column, anchor: extend || rowStep === 0 ? cursor.value.anchor : row }
  })
}

const walks: Record<string, [rows: number, columns: number]> = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  pageup: [-Infinity, 0],
  pagedown: [Infinity, 0],
  home: [0, -Infinity],
  end: [0, Infinity],
}

function actionFor({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  const name = key === 'Backspace' ? 'delete' : key.toLowerCase()
  if (ctrlKey || metaKey) return name === 'z' ? () => undoOrRedo(shiftKey ? 'redo' : 'undo') : undefined
  if (altKey) return undefined
  const command = alignmentCommands.find(({ key }) => key === (shiftKey ? `shift+${name}` : name))
  const steps = walks[name]
  return command ? () => apply(command.change) : steps && (() => walk(...steps, shiftKey))
}

function onKey(event: KeyboardEvent): void {
  const action = actionFor(event)
  if (!action) return
  event.preventDefault()
  event.stopPropagation()
  action()
}

function select(chosen: Cursor): void {
  enqueue(() => (cursor.value = chosen))
}
</script>

<template>
  <p v-if="notice?.failed && !view" class="notice bad" role="alert">{{ notice.text }}</p>
  <p v-else-if="view === undefined" class="soft" role="status">Aligning…</p>
  <p v-else-if="view === null" class="soft">This set no longer exists.</p>
  <p v-else-if="isEmpty" class="soft">
    This set has no forms to align. Type some into its row of the Lexicon.
  </p>
  <div v-else class="alignment flex-column" @keydown="onKey">
    <div class="flex-row tight">
      <span class="tag" :class="{ good: view.kept }">{{ view.kept ? 'Kept' : 'Automatic' }}</span>
      <span class="soft grow">{{
        view.kept
          ? 'Imported or edited. Urform leaves these columns as they are.'
          : 'By sound classes and this project’s correspondences. Any change keeps it.'
      }}</span>
      <button
        v-if="!view.kept || view.fitted.length > 0"
        @click="pressed(() => apply((grid, { column }) => ({ grid, column })))"
      >
        Keep as it is
      </button>
      <button v-if="view.kept" @click="pressed(release)">Back to automatic</button>
      <button
        class="quiet"
        data-repeats
        aria-label="Undo"
        title="Undo"
        @click="pressed(() => undoOrRedo('undo'))"
      >
        <Undo2 />
      </button>
      <button
        class="quiet"
        data-repeats
        aria-label="Redo"
        title="Redo"
        @click="pressed(() => undoOrRedo('redo'))"
      >
        <Redo2 />
      </button>
    </div>
    <div class="columns">
      <AlignmentGrid
        ref="table"
        :view
        :rows
        :cursor
        :place
        @select="select"
        @drag="dragBy"
        @aside="(column) => apply((grid) => toggleAside(grid, { rows: [], column }))"
      />
    </div>
    <div class="commands flex-row tight" data-repeats role="group" aria-label="Change the alignment">
      <button
        v-for="{ label, explanation, keyLabel, change } in alignmentCommands"
        :key="label"
        :title="explanation"
        :disabled="change(grid, place) === null"
        @click="pressed(() => apply(change))"
      >
        {{ change === toggleAside && grid.aside[place.column] ? 'Take back in' : label }}
        <kbd aria-hidden="true">{{ keyLabel }}</kbd>
      </button>
    </div>
    <p role="status" :class="notice?.failed ? 'notice bad' : 'soft'">
      {{ notice?.text ?? 'Drag a segment along its row. Shift with ↑, ↓ or a click selects several rows.' }}
    </p>
  </div>
</template>

<style scoped>
.alignment {
  gap: 8px;
  min-height: 0;
}

.commands {
  flex-wrap: wrap;
}

.columns {
  min-height: 0;
  padding-bottom: 4px;
  overflow: auto;
  border-block: 1px solid var(--line);
}
</style>
