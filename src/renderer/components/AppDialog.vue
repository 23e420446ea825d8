<script setup lang="ts">
import { X } from '@lucide/vue'
import { onBeforeUnmount, onMounted, useId, useTemplateRef } from 'vue'

/** A modal dialog, open for as long as it is mounted. The browser closes one on a second Escape, unasked. */
const { width = '480px' } = defineProps<{ title: string; width?: string }>()
const emit = defineEmits<{ close: [] }>()

const element = useTemplateRef('element')
const titleId = useId()
onMounted(() => element.value?.showModal())
// Closing, unlike removal, gives the keyboard back to where it was.
onBeforeUnmount(() => element.value?.close())
</script>

<template>
  <dialog
    ref="element"
    class="flex-column"
    :style="{ width }"
    :aria-labelledby="titleId"
    @cancel.prevent="emit('close')"
    @close="element?.isConnected && element.showModal()"
    @keydown.stop
  >
    <h2 :id="titleId">{{ title }}</h2>
    <div class="body flex-column"><slot /></div>
    <footer v-if="$slots.actions" class="flex-row"><slot name="actions" /></footer>
    <button type="button" class="quiet close" aria-label="Close" @click="emit('close')"><X /></button>
  </dialog>
</template>

<style scoped>
dialog {
  max-width: 94vw;
  max-height: 92vh;
  padding: 0;
  border: 1px solid var(--line-strong);
  border-radius: 8px;
  background: var(--paper);
  box-shadow: var(--shadow);
  color: inherit;
}

dialog::backdrop {
  background: #0005;
}

h2 {
  padding: 14px 48px 8px 18px;
}

.body {
  gap: 12px;
  min-height: 0;
  padding: 6px 18px 16px;
  overflow: auto;
}

footer {
  justify-content: flex-end;
  padding: 10px 18px;
  border-top: 1px solid var(--line);
  background: var(--panel);
}

.close {
  position: absolute;
  top: 10px;
  right: 10px;
}
</style>
