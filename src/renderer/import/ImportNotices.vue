<script setup lang="ts">
import { Check } from '@lucide/vue'
import type { Notice } from '../../core/dataset.ts'
import { counted } from '../shell/wording.ts'

/** The account of an import: the first `notices` of `total`. */
defineProps<{ notices: Notice[]; total: number; folded: boolean }>()

const kinds: Record<Notice['kind'], { label: string; tone: string }> = {
  warning: { label: 'Check', tone: 'warn' },
  changed: { label: 'Changed', tone: '' },
  skipped: { label: 'Skipped', tone: 'bad' },
}
</script>

<template>
  <p v-if="total === 0" class="clean soft"><Check />Nothing was changed or skipped.</p>
  <details v-else :open="!folded">
    <summary>
      {{ counted(total, 'notice') }}
      <span v-if="total > notices.length" class="soft">(the first {{ notices.length }} are shown)</span>
    </summary>
    <ul tabindex="0" aria-label="Notices">
      <li v-for="({ kind, row, message }, index) in notices" :key="index">
        <span class="tag" :class="kinds[kind].tone">{{ kinds[kind].label }}</span>
        <span class="soft">{{ row === undefined ? 'Whole file' : `Row ${row}` }}</span>
        <span>{{ message }}</span>
      </li>
    </ul>
  </details>
</template>

<style scoped>
.clean {
  display: flex;
  align-items: center;
  gap: 6px;
}

ul {
  display: grid;
  grid-template-columns: auto auto 1fr;
  gap: 3px 10px;
  max-height: 104px;
  margin: 6px 0 0;
  padding: 0;
  overflow: auto;
}

li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: baseline;
  justify-items: start;
}
</style>
