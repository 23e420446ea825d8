<script setup lang="ts">
import { Check } from '@lucide/vue'
import { counted } from '../../core/counted.ts'
import type { Notice } from '../../core/lexicon/dataset.ts'
import VirtualRows from '../components/VirtualRows.vue'

/** The account of an import. */
defineProps<{ notices: Notice[]; folded: boolean }>()

const kinds: Record<Notice['kind'], { label: string; tone: string }> = {
  warning: { label: 'Check', tone: 'warn' },
  changed: { label: 'Changed', tone: '' },
  skipped: { label: 'Skipped', tone: 'bad' },
}
</script>

<template>
  <p v-if="notices.length === 0" class="soft flex-row tight">
    <Check />Every row of the file was read as it stands.
  </p>
  <details v-else :open="!folded">
    <summary>{{ counted(notices.length, 'notice') }}</summary>
    <ul tabindex="0" aria-label="Notices" data-scrolls>
      <VirtualRows v-slot="{ item: { kind, row, message } }" :items="notices" tag="li" :height="22">
        <div class="entry">
          <span class="tag" :class="kinds[kind].tone">{{ kinds[kind].label }}</span>
          <span class="soft">{{ row === undefined ? 'Whole file' : `Row ${row}` }}</span>
          <span>{{ message }}</span>
        </div>
      </VirtualRows>
    </ul>
  </details>
</template>

<style scoped>
ul {
  max-height: 104px;
  margin: 6px 0 0;
  list-style: none;
}

.entry {
  display: grid;
  grid-template-columns: 64px 72px 1fr;
  align-items: baseline;
  justify-items: start;
  gap: 10px;
  padding-bottom: 3px;
}
</style>
