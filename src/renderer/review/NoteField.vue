<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { useWorkspace } from '../app/workspace.ts'
import CommitField from '../typing/CommitField.vue'

/** The note of one set; give it the set's id as its key. */
const { set } = defineProps<{ set: number; note: string }>()
const emit = defineEmits<{ done: [] }>()

const workspace = useWorkspace()
const label = useTemplateRef('label')

function store(text: string): Promise<unknown> {
  return workspace.edit({ kind: 'setCells', cells: [{ set, column: 'note', text }] })
}

/** Writing goes on at the end of the note. */
function focus(): void {
  const field = label.value?.querySelector('textarea')
  field?.focus()
  field?.setSelectionRange(field.value.length, field.value.length)
}

defineExpose({ focus })
</script>

<template>
  <label ref="label" class="flex-row">
    <span class="soft">Note <kbd aria-hidden="true">N</kbd></span>
    <CommitField
      multiline
      :value="note"
      :store
      rows="1"
      maxlength="20000"
      @keydown.enter.exact.prevent="!$event.isComposing && emit('done')"
      @keydown.esc="emit('done')"
    />
  </label>
</template>

<style scoped>
textarea {
  flex: 1;
  max-height: 110px;
  field-sizing: content;
  resize: none;
}
</style>
