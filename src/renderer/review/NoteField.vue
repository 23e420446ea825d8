<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { useWorkspace } from '../app/workspace.ts'
import CommitField from '../typing/CommitField.vue'

/** The note or the commentary of one set; give it the set's id as its key. */
const { set, field } = defineProps<{ set: number; field: 'note' | 'commentary'; value: string }>()
const emit = defineEmits<{ done: [] }>()

const workspace = useWorkspace()
const label = useTemplateRef('label')

function store(text: string): Promise<unknown> {
  return workspace.edit(
    field === 'note'
      ? { kind: 'setCells', cells: [{ set, column: 'note', text }] }
      : { kind: 'changeCommentary', set, text },
  )
}

/** Writing goes on at the end of the text. */
function focus(): void {
  const field = label.value?.querySelector('textarea')
  field?.focus()
  field?.setSelectionRange(field.value.length, field.value.length)
}

defineExpose({ focus })
</script>

<template>
  <label ref="label" class="flex-row">
    <span v-if="field === 'note'" class="soft">Note <kbd aria-hidden="true">N</kbd></span>
    <span v-else class="soft">Commentary <kbd aria-hidden="true">C</kbd></span>
    <CommitField
      multiline
      :value
      :placeholder="field === 'commentary' ? 'For print' : undefined"
      :store
      :name="field"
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
  min-width: 0;

  /* In a low window, a long note leaves the room to the reflexes. */
  max-height: clamp(48px, 100vh - 672px, 110px);
  field-sizing: content;
  resize: none;
}
</style>
