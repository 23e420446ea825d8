<script setup lang="ts">
import type { Byline } from '../../shared/merging/contract.ts'
import { dateAndTime, when } from './wording.ts'

/** Who last changed a note. Its line is kept free, so that nothing moves when a note is stored while it is typed. */
defineProps<{ by: Byline | null | undefined }>()
</script>

<template>
  <p class="soft truncate" :title="by ? dateAndTime(by.time) : undefined">
    <template v-if="by">Last changed by {{ by.author }}, {{ when(by.time) }}</template>
  </p>
</template>

<style scoped>
p {
  height: 15px;
  font: 11px/15px var(--font-ui);
  text-align: end;
}
</style>
