<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { ContextMenuRoot, ContextMenuTrigger } from 'reka-ui'
import {
  computed,
  nextTick,
  onActivated,
  onBeforeUnmount,
  onDeactivated,
  onMounted,
  useTemplateRef,
  watch,
} from 'vue'
import { useViews } from '../../app/views.ts'
import { isInPalette } from '../../components/ipa/typing.ts'
import { holdTyping } from '../../typing/type-ahead.ts'
import { useSetActions } from '../actions.ts'
import { setName } from '../cells.ts'
import type { Place } from '../selection.ts'
import { useLexicon } from '../state.ts'
import { useCellEditor } from './editor.ts'
import GridHeader from './GridHeader.vue'
import GridMenu from './GridMenu.vue'
import GridRow from './GridRow.vue'
import { destination } from './keys.ts'
import { stepAlong } from './listing.ts'
import { useNavigation } from './navigation.ts'
import { useRangeActions } from './ranges.ts'
import { rowHeight, useViewport } from './viewport.ts'

const views = useViews()
const lexicon = useLexicon()
const { ids, sets, columns, cursor, corner, range, current, select } = lexicon
const scroller = useTemplateRef('scroller')
const {
  rows,
  columns: shown,
  width,
  topOf,
  pageLength,
  measure,
  reveal,
  placeAt,
} = useViewport(scroller, lexicon)
const actions = useRangeActions(lexicon)
const { add: addSet } = useSetActions(lexicon)

/*
 * One field lies over the cursor and always has the keyboard, unseen until text arrives in it. So dead keys and
 * input methods work from the first keystroke. It is not an <input>, which would claim Undo from the project.
 */
const field = useTemplateRef('field')
const editor = useCellEditor(field, lexicon, () => {
  select({})
  reveal(cursor.value)
  navigation.typed()
})
const navigation = useNavigation(lexicon, editor, reveal)
const { move } = navigation
const { editing, finish } = editor
const isNewRow = computed(() => cursor.value.row === ids.value.length)
const column = computed(() => columns.value[cursor.value.column])
const fieldStyle = computed(() => ({
  left: column.value?.pinned ? `${column.value.left}px` : undefined,
  marginLeft: `${column.value?.left}px`,
  minWidth: `${column.value?.width}px`,
}))

/** Sideways, the compact view goes from form to form as it shows them. */
function asShown(place: Place | null, from: Place, key: string): Place | null {
  const set = sets.value.get(ids.value[from.row] ?? 0)
  if (!place || !views.isCompact || !set || key === 'Home') return place
  return { ...place, column: stepAlong(set, columns.value, from.column, place.column - from.column) }
}

/** Tells whether the key was the grid's. */
function press(event: KeyboardEvent): boolean {
  const { row } = cursor.value
  const step = event.shiftKey ? -1 : 1
  const extend = event.shiftKey && !editing.value
  const from = extend ? corner.value : cursor.value
  const place = asShown(destination(event, from, pageLength()), from, event.key)
  const command = event.ctrlKey || event.metaKey

  if (event.key === 'Enter' && command) {
    void finish()
    void addSet()
  } else if (event.key === 'Tab' && !command) return navigation.tab(step)
  else if (event.key === 'Enter' && navigation.hasTyped()) navigation.nextRow(step)
  else if (place && !editing.value?.opened) {
    // Going down from text that was typed in the last row leads to a new one, as Enter does.
    const adds = place.row === row || (editing.value !== null && event.key === 'ArrowDown' && !command)
    move(place, { extend, adds })
  } else if (editing.value) {
    if (event.key === 'Escape') {
      editor.cancel()
      move(cursor.value, { adds: true })
    } else if (event.key === 'F2') editing.value = { ...editing.value, opened: true }
    else if (event.key.toLowerCase() === 'z' && command)
      document.execCommand(event.shiftKey ? 'redo' : 'undo')
    else return false
  } else if (event.key === 'Enter' || event.key === 'F2') editor.open()
  else if ((event.key === 'Delete' || event.key === 'Backspace') && !command) void actions.clear()
  else if (event.key === 'Escape') move(cursor.value)
  else if (event.key === 'a' && command) {
    select({ row: 0, column: 0 })
    select({ row: Infinity, column: Infinity }, true)
  } else return false
  return true
}

function onKey(event: KeyboardEvent): void {
  if (!event.isComposing && press(event)) event.preventDefault()
}

function onClipboard(event: ClipboardEvent): void {
  if (editing.value) return
  event.preventDefault()
  if (event.type === 'paste') void actions.paste(event.clipboardData?.getData('text/plain') ?? '')
  else void holdTyping(event.type === 'cut' ? actions.cut : actions.copy)
}

/** A dialog that closes gives the field the focus but not the caret, without which no text would arrive. */
function onFocus(): void {
  const selection = getSelection()
  if (field.value && selection && !field.value.contains(selection.anchorNode))
    selection.setPosition(field.value, field.value.childNodes.length)
}

/** Turning to the IPA palette or to another window does not end the edit; going anywhere else does. */
function onBlur({ relatedTarget }: FocusEvent): void {
  if (document.hasFocus() && !isInPalette(relatedTarget)) void finish()
}
useEventListener('focusin', ({ target }) => target !== field.value && !isInPalette(target) && finish())
onDeactivated(finish)
onBeforeUnmount(finish)

function onPress(event: PointerEvent): void {
  const { row, column } = placeAt(event)
  const { top, bottom, left, right } = range.value
  const selected = top <= row && row <= bottom && left <= column && column <= right
  if (event.button === 0) (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId)
  field.value?.focus({ preventScroll: true })
  if (event.button === 0 || !selected) move({ row, column }, { extend: event.shiftKey })
}

function onDrag(event: PointerEvent): void {
  if (!(event.currentTarget as HTMLElement).hasPointerCapture(event.pointerId)) return
  const { row, column } = placeAt(event)
  if (row !== corner.value.row || column !== corner.value.column) move({ row, column }, { extend: true })
}

async function takeKeyboard(): Promise<void> {
  await nextTick()
  field.value?.focus({ preventScroll: true })
}

lexicon.revealCursor.on(async ({ focus }) => {
  await (focus ? takeKeyboard() : nextTick())
  reveal(cursor.value, true)
})
onMounted(() => document.activeElement === document.body && takeKeyboard())
onActivated(takeKeyboard)

// An edit ends if its set is gone.
watch(ids, () => editing.value?.set && ids.value[cursor.value.row] !== editing.value.set && finish())
watch(lexicon.query, () => {
  void finish()
  scroller.value?.scrollTo({ top: 0 })
})
</script>

<template>
  <div ref="scroller" class="scroller" tabindex="-1" :style="{ '--row-height': `${rowHeight}px` }">
    <ContextMenuRoot :modal="false"
      ><ContextMenuTrigger
        as="div"
        class="sheet"
        :disabled="editing !== null"
        :style="{ width: `${width}px` }"
      >
        <div
          id="lexicon-grid"
          role="grid"
          aria-label="Cognate sets"
          aria-multiselectable="true"
          :aria-rowcount="ids.length + 1"
          :aria-colcount="columns.length"
        >
          <GridHeader :columns="shown" :is-compact="views.isCompact" @mousedown.prevent />
          <div
            role="rowgroup"
            class="rows"
            :style="{ height: `${topOf(ids.length)}px`, paddingTop: `${topOf(rows[0] ?? 0)}px` }"
            @mousedown.prevent
            @pointerdown="onPress"
            @pointermove="onDrag"
            @dblclick="editor.open"
            @vue:updated="measure"
          >
            <GridRow
              v-for="row in rows"
              :key="row"
              :row
              :set="sets.get(ids[row] ?? 0)"
              :columns="shown"
              :from="range.top <= row && row <= range.bottom ? range.left : -1"
              :to="range.top <= row && row <= range.bottom ? range.right : -1"
              :cursor="row === cursor.row ? cursor.column : -1"
              :is-compact="views.isCompact"
              :data-row="row"
              :style="sets.has(ids[row] ?? 0) ? undefined : { height: `${topOf(row + 1) - topOf(row)}px` }"
            />
          </div>
        </div>
        <div v-if="isNewRow" class="new-row soft">
          <span id="lexicon-cell-new" class="place" :style="fieldStyle">
            <span v-if="column?.isListed" class="name">{{ column.label }}</span>
            {{ editing ? '' : 'Type to add a set' }}
          </span>
        </div>
        <div
          class="editor"
          :class="{ listed: column?.isListed }"
          :style="{ '--top': `${topOf(cursor.row) + rowHeight}px` }"
        >
          <div
            ref="field"
            role="textbox"
            tabindex="0"
            contenteditable="plaintext-only"
            class="field"
            :class="{ editing, ipa: typeof column?.key === 'number', pinned: column?.pinned }"
            :style="column?.isListed ? undefined : fieldStyle"
            :aria-label="
              current
                ? `${column?.label} of ${setName(current)}`
                : isNewRow
                  ? `${column?.label} of a new set`
                  : 'Cell'
            "
            aria-controls="lexicon-grid"
            :aria-activedescendant="
              editing ? undefined : `lexicon-cell-${isNewRow ? 'new' : `${cursor.row}-${cursor.column}`}`
            "
            spellcheck="false"
            @keydown="onKey"
            @input="editor.begin"
            @compositionstart="editor.begin"
            @copy="onClipboard"
            @cut="onClipboard"
            @paste="onClipboard"
            @focus="onFocus"
            @blur="onBlur"
          />
        </div> </ContextMenuTrigger
      ><GridMenu
    /></ContextMenuRoot>
  </div>
</template>

<style scoped>
.scroller {
  --cursor: var(--line-strong);

  flex: 1;
  min-height: 0;
  overflow: auto;
  outline: none;
  overflow-anchor: none;
  contain: strict;
  user-select: none;
}

.scroller:focus-within {
  --cursor: var(--accent);
}

.sheet,
.rows {
  position: relative;
}

.rows {
  cursor: cell;
}

.new-row {
  display: flex;
  height: var(--row-height);
  border-bottom: 1px solid var(--line);
}

.place {
  padding: 0 8px;
  outline: 2px solid var(--cursor);
  outline-offset: -2px;
  line-height: calc(var(--row-height) - 1px);
  white-space: nowrap;
}

.name {
  font-size: 11px;
  anchor-name: --cursor;
}

.editor {
  position: absolute;
  top: var(--top);
  display: flex;
  width: 100%;
  pointer-events: none;
}

/* In the compact view the field follows the name of its language. */
.editor.listed {
  top: calc(anchor(--cursor center, var(--top)) - var(--row-height) / 2);
  right: 0;
  left: min(anchor(--cursor right, 50%) + 3px, 100% - 140px);
  width: auto;
}

.listed .field {
  min-width: 136px;
}

.field {
  z-index: 1;
  min-height: var(--row-height);
  max-width: 480px;
  padding: 0 8px;
  outline: 2px solid var(--accent);
  outline-offset: -2px;
  background: var(--paper);
  line-height: calc(var(--row-height) - 1px);
  opacity: 0;
  user-select: text;
}

.field:not(.ipa) {
  font-family: var(--font-ipa);
  font-size: 14px;
}

.field.pinned {
  position: sticky;
  z-index: 3;
}

.field.editing {
  box-shadow: 0 2px 8px #0004;
  opacity: 1;
  pointer-events: auto;
}
</style>
