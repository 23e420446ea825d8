<script setup lang="ts">
import { ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { type DictionaryFormat, dictionaryFormatLabels } from '../../shared/export/dictionary.ts'
import type { Concordance } from '../../shared/hypotheses/contract.ts'
import { ask } from '../app/api.ts'
import SaveDialog from '../components/SaveDialog.vue'

/** A button that prints the list from old form to new. */
const { concordance } = defineProps<{ concordance: Concordance }>()
const isOpen = ref(false)
const format = ref<DictionaryFormat>('pdf')

async function write(): Promise<{ message: string; remarks: string[] } | null> {
  const path = await ask('hypotheses.print', { concordance, format: format.value })
  return path === null ? null : { message: `Saved ${path}`, remarks: [] }
}
</script>

<template>
  <button @click="isOpen = true">Print the list…</button>
  <SaveDialog
    v-if="isOpen"
    title="Old and new forms"
    label="Save…"
    busy-label="Saving…"
    :write
    @close="isOpen = false"
  >
    <fieldset class="stack tight">
      <legend>{{ counted(concordance.forms.length, 'protoform') }}, in the order of the old forms</legend>
      <label v-for="(label, value) in dictionaryFormatLabels" :key="value" class="choice">
        <input v-model="format" type="radio" name="list-format" :value />{{ label }}
      </label>
    </fieldset>
  </SaveDialog>
</template>
