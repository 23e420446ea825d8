<script setup lang="ts">
import { computed, onMounted, ref, useTemplateRef } from 'vue'
import type { Conventions } from '../../core/lexicon/conventions.ts'
import { segmentsTypedOver, type Written } from '../../core/lexicon/corrections.ts'
import { limits } from '../../core/limits.ts'
import type { Reader } from '../../core/lexicon/respelling.ts'
import { formatMarks } from '../../core/lexicon/marks.ts'
import { typedForms } from '../../core/lexicon/typing.ts'
import type { TypedForm } from './decisions.ts'

/** A line for typing protoforms `over` a candidate. It reads them as a cell of the lexicon does, and shows how. */
const { start, over, read, conventions } = defineProps<{
  start: string
  over: Written
  read: Reader
  conventions: Conventions
  canTry: boolean
}>()
const emit = defineEmits<{ accept: [forms: TypedForm[], text: string]; try: [forms: Written[]]; close: [] }>()

const text = ref(start)
const forms = computed(() =>
  typedForms(text.value, () => conventions)
    .entries.map(({ text, ...said }) => ({ text, segments: segmentsTypedOver(over, text, read), said }))
    .filter(({ segments }) => segments.length > 0),
)

function describe({ segments, said }: TypedForm): string {
  const parts = [
    segments.join(' · '),
    said.gloss && `‘${said.gloss}’`,
    said.note && `(${said.note})`,
    formatMarks(said),
  ]
  return parts.filter(Boolean).join(' ')
}
const reading = computed(() => forms.value.map(describe).join('; '))

const field = useTemplateRef('field')
onMounted(() => field.value?.focus())

function submit(action: 'accept' | 'try'): void {
  if (forms.value.length === 0) return
  if (action === 'try') emit('try', forms.value)
  else emit('accept', forms.value, text.value)
}
</script>

<template>
  <form class="entry flex-row" @submit.prevent="submit('accept')" @keydown.esc="emit('close')">
    <input
      ref="field"
      v-model="text"
      class="ipa"
      aria-label="Protoform"
      placeholder="A protoform"
      :maxlength="limits.formLength"
      @keydown.shift.enter.prevent="canTry && submit('try')"
    />
    <button class="primary" :disabled="forms.length === 0">Accept this form <kbd>↵</kbd></button>
    <button v-if="canTry" type="button" :disabled="forms.length === 0" @click="submit('try')">
      Try it <kbd>Shift ↵</kbd>
    </button>
    <button type="button" @click="emit('close')">Cancel <kbd>Esc</kbd></button>
    <output class="ipa soft grow" aria-label="Segments">{{ reading || (text.trim() && 'No form') }}</output>
  </form>
</template>

<style scoped>
.entry {
  flex: 1;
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
