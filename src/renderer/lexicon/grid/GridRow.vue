<script setup lang="ts">
import { computed } from 'vue'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { shownText, isMarked } from '../cells.ts'
import CellContent from './CellContent.vue'
import FoldedCount from './FoldedCount.vue'
import ListedCells from './ListedCells.vue'
import type { ShownColumn } from './viewport.ts'

/** `from` and `to` are the first and last selected column; `cursor` is the cursor's. Each is -1 in other rows. */
const { set } = defineProps<{
  row: number
  set: SetView | undefined
  columns: ShownColumn[]
  from: number
  to: number
  cursor: number
  isCompact: boolean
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

/** A line may break after a slash, as in person/human being. */
const afterSlashes = (text: string): string[] => text.split(/(?<=\/)/)
</script>

<template>
  <div role="row" class="row" :class="{ touched: from >= 0, compact: isCompact }" :aria-rowindex="row + 2">
    <div
      v-for="({ key, index, role, pinned, edge, style, folded }, at) in columns"
      :id="index === cursor ? `lexicon-cell-${row}-${index}` : undefined"
      :key
      role="gridcell"
      class="cell"
      :class="[role, { pinned, edge, ipa: typeof key === 'number', cursor: index === cursor }]"
      :style
      :aria-colindex="index + 1"
      :aria-selected="from <= index && index <= to"
    >
      <FoldedCount v-if="set && folded?.length" :set :column="columns[at]!" class="count" />
      <CellContent
        v-if="set && typeof key === 'number' && (role === 'protoform' || marked.has(key))"
        :set
        :language="key"
        :protoform="role === 'protoform'"
      />
      <span v-else-if="set && isCompact && role === 'gloss'" class="two-lines"
        ><template v-for="(part, place) in afterSlashes(set.gloss)" :key="place">{{ part }}<wbr /></template
      ></span>
      <template v-else-if="set">{{ shownText(set, key) }}</template>
    </div>
    <ListedCells v-if="isCompact && set" :row :set :from :to :cursor />
  </div>
</template>

<style scoped>
.row {
  display: flex;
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

.compact {
  height: auto;
  min-height: var(--row-height);
  contain: none;
}

.compact > .cell {
  height: auto;
}

.compact > .gloss {
  contain: none;
}

.two-lines {
  display: -webkit-box;
  margin: 3px 0 2px;
  overflow: clip;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
  line-height: 22px;
  overflow-wrap: anywhere;
  white-space: normal;
}

.count {
  float: right;
  margin-top: 5px;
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
