<script setup lang="ts">
import { computed } from 'vue'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { shownText, isMarked } from '../cells.ts'
import CellContent from './CellContent.vue'
import type { ShownColumn } from './viewport.ts'

/** `from` and `to` are the first and last selected column; `cursor` is the cursor's. Each is -1 in other rows. */
const { set } = defineProps<{
  row: number
  set: SetView | undefined
  columns: ShownColumn[]
  from: number
  to: number
  cursor: number
}>()

const workspace = useWorkspace()

/** The languages whose cells need more than plain text. */
const marked = computed(
  () =>
    new Set(
      set?.members
        .filter((member) => isMarked(member) || workspace.starred.has(member.form.language))
        .map(({ form }) => form.language),
    ),
)
</script>

<template>
  <div role="row" class="row" :class="{ touched: from >= 0 }" :aria-rowindex="row + 2">
    <div
      v-for="{ key, index, role, pinned, edge, style } in columns"
      :id="index === cursor ? `lexicon-cell-${row}-${index}` : undefined"
      :key
      role="gridcell"
      class="cell"
      :class="[role, { pinned, edge, ipa: typeof key === 'number', cursor: index === cursor }]"
      :style
      :aria-colindex="index + 1"
      :aria-selected="from <= index && index <= to"
    >
      <CellContent
        v-if="set && typeof key === 'number' && (role === 'protoform' || marked.has(key))"
        :set
        :language="key"
        :protoform="role === 'protoform'"
      />
      <template v-else-if="set">{{ shownText(set, key) }}</template>
    </div>
  </div>
</template>

<style scoped>
.row {
  position: absolute;
  display: flex;
  width: 100%;
  height: var(--row-height);
  contain: layout size style;
}

.cell {
  position: absolute;
  flex: none;
  height: 100%;
  contain: strict;
  padding: 0 8px;
  overflow: clip;
  border-right: 1px solid var(--line);
  border-bottom: 1px solid var(--line);
  background: var(--paper);
  line-height: calc(var(--row-height) - 1px);
  text-overflow: ellipsis;
  white-space: nowrap;
}

.pinned {
  position: sticky;
  z-index: 2;
}

.code {
  background: var(--panel);
  color: var(--ink-soft);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  text-align: right;
}

.touched .code {
  color: var(--ink);
  font-weight: 600;
}

.gloss,
.note {
  font-family: var(--font-ipa);
  font-size: 14px;
}

.note {
  color: var(--ink-soft);
}

.edge {
  border-right-color: var(--line-strong);
}

.cell[aria-selected='true'] {
  background: var(--accent-wash);
}

.cursor {
  outline: 2px solid var(--cursor);
  outline-offset: -2px;
}
</style>
