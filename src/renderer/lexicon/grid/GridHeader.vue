<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue'
import { computed } from 'vue'
import type { Column } from '../../../shared/lexicon/edits.ts'
import FoldButton from '../../components/FoldButton.vue'
import { toggleSubgroup } from '../folding.ts'
import { useLexicon } from '../state.ts'
import type { ShownColumn } from './viewport.ts'

defineProps<{ columns: ShownColumn[]; isCompact: boolean }>()
const { query, resize, select, columns: all, cursor } = useLexicon()

/** The compact view's heading spells out the language under the cursor, and the one that the rows are sorted by. */
const listed = computed(() => all.value.filter(({ isListed }) => isListed))
const pointed = computed(() => listed.value.find((column) => column === all.value[cursor.value.column]))
const sorted = computed(() => listed.value.find(({ key }) => key === query.sort?.column))

function order(column: Column): 'ascending' | 'descending' | undefined {
  if (query.sort?.column !== column) return undefined
  return query.sort.descending ? 'descending' : 'ascending'
}

/** Ascending, then descending, then the project's own order. */
function sortBy(column: Column): void {
  const now = order(column)
  query.sort = now === 'descending' ? undefined : { column, descending: now === 'ascending' }
}

function drag(event: PointerEvent, column: Column): void {
  const handle = event.currentTarget as HTMLElement
  if (event.type === 'pointerdown') handle.setPointerCapture(event.pointerId)
  else if (handle.hasPointerCapture(event.pointerId)) {
    resize(column, event.clientX - (handle.parentElement?.getBoundingClientRect().left ?? 0))
  }
}
</script>

<template>
  <div role="row" class="header" aria-rowindex="1">
    <div
      v-for="{ key, index, label, role, pinned, isOutside, edge, style, folded } in columns"
      :key
      role="columnheader"
      class="heading"
      :class="[role, { pinned, edge, outside: isOutside }]"
      :style
      :aria-colindex="index + 1"
      :aria-sort="order(key)"
      :title="`${label}${isOutside ? ' is no evidence at this node' : ''}: click to sort`"
      @click="sortBy(key)"
      @contextmenu="select({ column: index })"
    >
      <FoldButton
        v-if="folded"
        tabindex="-1"
        :open="folded.length === 0"
        :aria-label="`The languages of ${label}`"
        :title="folded.length === 0 ? 'Fold this subgroup' : 'Unfold this subgroup'"
        @click.stop="toggleSubgroup(Number(key))"
      />
      <span class="truncate">{{ label }}</span>
      <span v-if="role === 'protoform'" class="tag">proto</span>
      <ArrowUp v-if="order(key) === 'ascending'" />
      <ArrowDown v-if="order(key) === 'descending'" />
      <span class="handle" @click.stop @pointerdown="drag($event, key)" @pointermove="drag($event, key)" />
    </div>
    <div v-if="isCompact" role="columnheader" class="heading forms">
      Forms
      <span v-if="pointed" class="soft truncate"
        >· {{ pointed.label }}{{ pointed.isOutside ? ', no evidence at this node' : '' }}</span
      >
      <span class="grow" />
      <template v-if="sorted">
        <span class="soft truncate">sorted by {{ sorted.label }}</span>
        <component :is="query.sort?.descending ? ArrowDown : ArrowUp" />
      </template>
    </div>
  </div>
</template>

<style scoped>
.header {
  position: sticky;
  top: 0;
  z-index: 4;
  display: flex;
  height: var(--row-height);
}

.heading {
  position: absolute;
  display: flex;
  flex: none;
  align-items: center;
  gap: 5px;
  height: 100%;
  padding: 0 8px;
  border-right: 1px solid var(--line);
  border-bottom: 1px solid var(--line-strong);
  background: var(--panel);
  font-weight: 600;
  cursor: pointer;
}

.heading:hover {
  background: var(--hover);
}

.pinned {
  position: sticky;
  z-index: 1;
}

.heading.forms {
  position: static;
  flex: 1;
  min-width: 0;
  background: var(--panel);
  cursor: default;
}

.forms .soft {
  font-weight: 400;
}

.heading .fold {
  margin-right: -8px;
}

.outside {
  color: var(--ink-soft);
  font-style: italic;
  font-weight: 400;
}

.code {
  justify-content: flex-end;
}

.edge {
  border-right-color: var(--line-strong);
}

.handle {
  position: absolute;
  inset: 0 -1px 0 auto;
  width: 7px;
  cursor: col-resize;
}
</style>
