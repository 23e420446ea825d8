<script setup lang="ts">
import { ref } from 'vue'
import { type DictionaryFormat, dictionaryFormatLabels } from '../../shared/export/dictionary.ts'
import type { CommandId } from '../../shared/workspace/commands.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useExportJob } from '../export/job.ts'
import { saveFields } from '../typing/unsaved.ts'

defineProps<{ disabled: boolean }>()
const messages = useMessages()
const { job, follow } = useExportJob()
const busy = ref(false)

const choices: { id: CommandId; format: DictionaryFormat; name: string }[] = [
  { id: 'publish.pdf', format: 'pdf', name: 'PDF' },
  { id: 'publish.docx', format: 'docx', name: 'Word' },
  { id: 'publish.latex', format: 'latex', name: 'LaTeX' },
  { id: 'publish.html', format: 'html', name: 'Web page' },
]

async function save(format: DictionaryFormat): Promise<void> {
  if (busy.value) return
  busy.value = true
  await messages.attempt(async () => {
    if (!(await saveFields())) return
    messages.dismiss()
    const result = await follow(ask('export.dictionary', { format }))
    messages.say(result ? `Saved the book as ${result.path}` : 'The book was not saved.')
  })
  busy.value = false
}
</script>

<template>
  <template v-if="job">
    <span class="soft truncate" role="status">{{ job.message }}</span>
    <progress :value="job.fraction" :aria-label="job.message" />
    <button @click="ask('export.cancel')">Cancel</button>
  </template>
  <div class="flex-row tight" role="group" aria-label="Save the book as">
    <span class="soft" aria-hidden="true">Save as</span>
    <button
      v-for="{ id, format, name } in choices"
      :key="id"
      :data-command="id"
      :class="{ primary: format === 'pdf' }"
      :title="dictionaryFormatLabels[format]"
      :disabled
      :aria-disabled="busy"
      @click="save(format)"
    >
      {{ name }}…
    </button>
  </div>
</template>

<style scoped>
progress {
  flex: none;
  width: 110px;
}

[role='group'] {
  flex: none;
}

[aria-disabled='true'] {
  opacity: 0.5;
}
</style>
