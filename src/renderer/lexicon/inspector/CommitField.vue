<script setup lang="ts">
import { ref, watch } from 'vue'

/** A text field that stores its text on Enter or on leaving. Escape, or a refusal by `store`, restores the old text. */
const { value, store } = defineProps<{
  value: string
  store: (text: string) => Promise<unknown>
  multiline?: boolean
}>()
const draft = ref(value)
watch(
  () => value,
  () => (draft.value = value),
)

async function commit(): Promise<void> {
  if (draft.value !== value && !(await store(draft.value))) draft.value = value
}
</script>

<template>
  <textarea v-if="multiline" v-model="draft" @change="commit" @keydown.esc="draft = value" />
  <input v-else v-model="draft" spellcheck="false" @change="commit" @keydown.esc="draft = value" />
</template>

<style scoped>
textarea {
  max-height: 160px;
  resize: none;
  field-sizing: content;
}
</style>
