<script setup lang="ts">
import type { Extra } from '../../../core/lexicon/dataset.ts'

/** Columns of an imported file that Urform keeps for export without using them. */
const { extra = {} } = defineProps<{ extra?: Extra }>()
</script>

<template>
  <details v-if="Object.keys(extra).length > 0">
    <summary class="soft">Kept columns · {{ Object.keys(extra).length }}</summary>
    <dl>
      <template v-for="(text, header) in extra" :key="header">
        <dt class="soft">{{ header }}</dt>
        <dd>{{ text }}</dd>
      </template>
    </dl>
  </details>
</template>

<style scoped>
summary {
  font-size: 12px;
  cursor: pointer;
}

dl {
  display: grid;
  grid-template-columns: fit-content(45%) 1fr;
  align-items: baseline;
  gap: 0 10px;
  margin: 4px 0 0;
  overflow-wrap: anywhere;
}

dt {
  font-size: 11px;
}

dd {
  font-family: var(--font-ipa);
}
</style>
