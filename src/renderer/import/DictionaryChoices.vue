<script setup lang="ts">
import { computed } from 'vue'
import {
  type DictionaryChoice,
  dictionaryChoices,
  type HeadwordField,
  type ReadOptions,
  type TablePreview,
} from '../../shared/import/preview.ts'

/** The pickers for what a LIFT or Toolbox file has several of. */
const { table } = defineProps<{ table: TablePreview }>()
const emit = defineEmits<{ correct: [change: ReadOptions] }>()

const fieldLabels: Record<HeadwordField, string> = {
  'lexical-unit': 'Lexeme form',
  citation: 'Citation form',
  pronunciation: 'Pronunciation',
}
const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' })

function languageLabel(tag: string): string {
  const name = /^[a-z]{2,3}$/.test(tag) && languageNames.of(tag)
  return name ? `${name} (${tag})` : tag
}

const wording: Record<DictionaryChoice, [label: string, labelOf: (value: string) => string]> = {
  recordMarker: ['A record begins with', (marker) => `\\${marker}`],
  headword: ['Headword', (field) => fieldLabels[field as HeadwordField]],
  writingSystem: ['Writing system', String],
  glossLanguage: ['Gloss language', languageLabel],
}
const shown = computed(() =>
  dictionaryChoices.flatMap((option) =>
    table.choices?.[option] ? { option, ...table.choices[option] } : [],
  ),
)

function choose(option: DictionaryChoice, event: Event): void {
  // Another field may have other writing systems.
  const dropped = option === 'headword' && { writingSystem: undefined }
  emit('correct', { ...dropped, [option]: (event.target as HTMLSelectElement).value })
}
</script>

<template>
  <div v-for="{ option, chosen, offered } in shown" :key="option" class="flex-row">
    <label :for="`import-${option}`"
      ><strong>{{ wording[option][0] }}</strong></label
    >
    <select :id="`import-${option}`" :value="chosen" @change="choose(option, $event)">
      <option v-if="chosen === ''" value="" disabled>Choose…</option>
      <option v-for="value in offered" :key="value" :value>{{ wording[option][1](value) }}</option>
    </select>
  </div>
</template>
