<script setup lang="ts">
import { useEventListener, useTimeoutFn } from '@vueuse/core'

/** Shown while a file is held over the window. The preload script takes the drop itself. */
const { isPending, start, stop } = useTimeoutFn(() => undefined, 500, { immediate: false })
useEventListener('dragover', ({ dataTransfer }) => dataTransfer?.types.includes('Files') && start())
useEventListener('drop', stop)
</script>

<template>
  <div v-if="isPending" class="hint">
    <p>Drop a project to open or merge it, or a table, wordlist, bibliography or CLDF folder to import it.</p>
  </div>
</template>

<style scoped>
.hint {
  position: fixed;
  z-index: 100;
  display: grid;
  border: 2px dashed var(--accent);
  border-radius: 10px;
  background: color-mix(in srgb, var(--accent-wash) 92%, transparent);
  font-size: 17px;
  pointer-events: none;
  inset: 10px;
  place-items: center;
}
</style>
