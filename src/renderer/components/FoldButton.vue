<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue'

defineProps<{ open: boolean }>()
</script>

<template>
  <button class="quiet fold" :aria-expanded="open">
    <component :is="open ? ChevronDown : ChevronRight" /><slot />
  </button>
</template>

<style scoped>
button.fold {
  gap: 2px;
  min-height: 0;
  margin-left: -4px;
  padding: 0 4px 0 0;
  font-size: 12px;
}
</style>
