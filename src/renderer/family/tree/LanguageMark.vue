<script setup lang="ts">
import { markRadius } from '../../../core/family/layout.ts'

defineProps<{ reconstructed: boolean }>()
const size = `${2 * markRadius + 1}px`
</script>

<template>
  <span class="mark" :class="{ reconstructed }" :style="{ width: size, height: size }" />
</template>

<style scoped>
.mark {
  flex: none;
  border: 1.5px solid var(--ink);
  border-radius: 50%;
}

.mark:not(.reconstructed) {
  border-width: 4px;
  background: var(--ink);
}
</style>
