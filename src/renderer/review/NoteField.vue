<script setup lang="ts">
import { useDebounceFn, useEventListener } from '@vueuse/core'
import { onBeforeUnmount, ref, useTemplateRef, watch } from 'vue'
import { useWorkspace } from '../app/workspace.ts'

/** The note of one set; give it the set's id as its key. It is saved on leaving, and after a pause in typing. */
const { set, note } = defineProps<{ set: number; note: string }>()
const emit = defineEmits<{ done: [] }>()

const workspace = useWorkspace()
const field = useTemplateRef('field')
const text = ref(note)
let unsaved = false

watch(
  () => note,
  (stored) => !unsaved && (text.value = stored),
)

function save(): void {
  if (!unsaved) return
  unsaved = false
  void workspace.edit({ kind: 'setCells', cells: [{ set, column: 'note', text: text.value }] })
}
const saveSoon = useDebounceFn(save, 1500)
onBeforeUnmount(save)
useEventListener('beforeunload', save)

function typed(): void {
  unsaved = true
  void saveSoon()
}

defineExpose({ focus: () => field.value?.focus() })
</script>

<template>
  <label>
    <span class="soft">Note <kbd aria-hidden="true">N</kbd></span>
    <textarea
      ref="field"
      v-model="text"
      rows="1"
      maxlength="20000"
      @input="typed"
      @blur="save"
      @keydown.enter.exact.prevent="!$event.isComposing && emit('done')"
      @keydown.esc="emit('done')"
    />
  </label>
</template>

<style scoped>
label {
  display: flex;
  align-items: center;
  gap: 8px;
}

textarea {
  flex: 1;
  max-height: 110px;
  field-sizing: content;
  resize: none;
}
</style>
