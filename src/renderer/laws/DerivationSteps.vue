<script setup lang="ts">
import { spell } from '../../core/phonology/segments.ts'
import type { Derivation } from '../../shared/laws/contract.ts'

defineProps<{ derivation: Derivation }>()
</script>

<template>
  <ol v-if="derivation.steps.length > 0" aria-label="Derivation">
    <li v-for="({ rule, result }, index) in derivation.steps" :key="index">
      <span class="ipa">&gt; {{ spell(result) || '∅' }}</span>
      <span class="ipa soft rule">{{ rule }}</span>
    </li>
  </ol>
  <p v-else class="soft">No rule applies.</p>
</template>

<style scoped>
ol {
  display: grid;
  grid-template-columns: minmax(96px, max-content) minmax(0, 1fr);
  column-gap: 14px;
}

li {
  display: grid;
  grid-column: span 2;
  grid-template-columns: subgrid;
  align-items: baseline;
  line-height: 21px;
}

.rule {
  font-size: 14px;
}
</style>
