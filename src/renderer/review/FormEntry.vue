<script setup lang="ts">
import { computed, onMounted, ref, useTemplateRef } from 'vue'
import type { Word } from '../../core/cognates.ts'
import { limits } from '../../core/limits.ts'
import { readTyped } from '../../core/segments.ts'

/** A line for typing a protoform, which shows how it will be cut into segments. */
const { start } = defineProps<{ start: string; canTry: boolean }>()
const emit = defineEmits<{ accept: [text: string, segments: Word]; try: [segments: Word]; close: [] }>()

const text = ref(start)
const segments = computed(() => {
  const bare = text.value.trim().replace(/^\*\s*/, '')
  return readTyped(bare, bare.includes(' '))
})

const field = useTemplateRef('field')
onMounted(() => field.value?.focus())

function submit(action: 'accept' | 'try'): void {
  if (segments.value.length === 0) return
  if (action === 'try') emit('try', segments.value)
  else emit('accept', text.value.trim(), segments.value)
}
</script>

<template>
  <form class="entry" @submit.prevent="submit('accept')" @keydown.esc="emit('close')">
    <input
      ref="field"
      v-model="text"
      class="ipa"
      aria-label="Protoform"
      placeholder="A protoform, with or without spaces"
      :maxlength="limits.formLength"
      @keydown.shift.enter.prevent="canTry && submit('try')"
    />
    <button class="primary" :disabled="segments.length === 0">Accept this form <kbd>↵</kbd></button>
    <button v-if="canTry" type="button" :disabled="segments.length === 0" @click="submit('try')">
      Try it <kbd>Shift ↵</kbd>
    </button>
    <button type="button" @click="emit('close')">Cancel <kbd>Esc</kbd></button>
    <output class="ipa soft grow" aria-label="Segments">{{ segments.join(' · ') }}</output>
  </form>
</template>

<style scoped>
.entry {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 8px;
  min-width: 0;
}

input {
  width: 240px;
  height: 28px;
}

output {
  overflow: hidden;
  white-space: nowrap;
}
</style>
