<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'

/** Warns that the rules in use have changed under a text that waits for Apply, and shows what it would drop. */
const { applied, typed } = defineProps<{ applied: string[]; typed: string[] }>()
const lacking = computed(() => applied.filter((line) => line.trim() !== '' && !typed.includes(line)))
</script>

<template>
  <div v-if="lacking.length > 0" class="notice warn" role="status">
    <TriangleAlert />
    <div class="grow">
      <p>The rules in use have changed since you began to type, as by a merge. Applying yours drops these:</p>
      <p class="ipa rules" tabindex="0">{{ lacking.join('\n') }}</p>
    </div>
  </div>
</template>

<style scoped>
.notice {
  flex: none;
  align-items: start;
}

.rules {
  max-height: 100px;
  overflow: auto;
  line-height: 1.7;
  white-space: pre-wrap;
}
</style>
