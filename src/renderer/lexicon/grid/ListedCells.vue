<script setup lang="ts">
import { computed } from 'vue'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import { useViews } from '../../app/views.ts'
import { isMarked, membersIn, shownText } from '../cells.ts'
import { useLexicon } from '../state.ts'
import CellContent from './CellContent.vue'
import FoldedCount from './FoldedCount.vue'
import { listedCells } from './listing.ts'

/** A row's forms in the compact view. Each language's name is its cell, and a form that they share follows the last. */
const { set, cursor } = defineProps<{ row: number; set: SetView; from: number; to: number; cursor: number }>()
const { columns } = useLexicon()
const views = useViews()

const groups = computed(() =>
  listedCells(set, columns.value).map((group) =>
    group.map((index) => {
      const column = columns.value[index]!
      const { key, isStarred } = column
      const isPlain = typeof key === 'string' || !(isStarred || membersIn(set, key).some(isMarked))
      return { index, column, isPlain, text: shownText(set, key), isLast: index === group.at(-1) }
    }),
  ),
)
const empty = computed(() =>
  columns.value[cursor]?.isListed && !groups.value.flat().some(({ index }) => index === cursor)
    ? columns.value[cursor]
    : null,
)
</script>

<template>
  <div class="list">
    <span v-for="cells in groups" :key="cells[0]!.index" class="group" :class="cells[0]!.column.role">
      <span
        v-for="{ index, column, isPlain, text, isLast } in cells"
        :id="index === cursor ? `lexicon-cell-${row}-${index}` : undefined"
        :key="index"
        role="gridcell"
        class="item"
        :class="{ outside: column.isOutside, spaced: column.isSpaced, cursor: index === cursor }"
        :aria-colindex="index + 1"
        :aria-selected="from <= index && index <= to"
        :aria-label="isLast ? undefined : `${column.shortLabel} ${text}`"
        :title="column.label"
      >
        <span class="name">{{ column.shortLabel }}{{ views.hasFullNames && !isLast ? ',' : '' }}</span>
        <span v-if="isLast && text !== ''" class="ipa form" dir="auto">
          <template v-if="isPlain">{{ text }}</template>
          <CellContent v-else :set :language="Number(column.key)" :protoform="false" />
        </span>
        <FoldedCount v-if="column.folded?.length" :set :column />
      </span>
    </span>
    <span v-if="empty" class="spare">
      <span>
        <span
          :id="`lexicon-cell-${row}-${cursor}`"
          role="gridcell"
          class="item cursor"
          :aria-colindex="cursor + 1"
          aria-selected="true"
        >
          <span class="name">{{ empty.shortLabel }}</span><span class="ipa soft">–</span>
        </span>
      </span>
    </span>
  </div>
</template>

<style scoped>
.list {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  align-content: start;
  min-width: 0;
  padding: 2px 4px 3px;
  overflow: clip;
  border-bottom: 1px solid var(--line);
  line-height: 22px;
}

.item {
  display: flex;
  align-items: baseline;
  gap: 4px;
  max-width: 100%;
  padding: 0 2px;
  border-radius: 3px;
}

.group {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  min-width: 0;
  margin-right: 9px;
}

/* A note takes what is left of its line. */
.group.note {
  flex: 1 1 90px;
}

/* A name without a form is as high as one with. */
.item::after {
  margin-left: -4px;
  font: 15px/22px var(--font-ipa);
  content: '\200b';
}

/* The empty cell takes no room, so that no row moves under the pointer. */
.spare {
  position: relative;
  flex: 1 0 0;
}

.note + .spare {
  flex-grow: 0;
}

.spare > span {
  position: absolute;
  right: 0;
  display: flex;
  min-width: 100%;
  white-space: nowrap;
}

.name {
  flex: none;
  color: var(--ink-soft);
  font-size: 11px;
  line-height: 1;
}

.ipa {
  font-size: 15px;
}

.form {
  min-width: 0;
  overflow-wrap: anywhere;
}

.spaced .form {
  word-spacing: -1.5px;
}

.outside .name {
  font-style: italic;
}

.outside .form,
.note .form {
  color: var(--ink-soft);
}

.note .form {
  overflow: clip;
  font-size: 14px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.item[aria-selected='true'] {
  background: var(--accent-wash);
}

.cursor {
  isolation: isolate;
  outline: 2px solid var(--cursor);
}

.cursor .name {
  anchor-name: --cursor;
}
</style>
