<script setup lang="ts">
import { computedAsync, useElementVisibility } from '@vueuse/core'
import { useTemplateRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { LanguageView } from '../../shared/lexicon/contract.ts'
import { copy, type Stress, type Voice } from '../../shared/transcriptions/contract.ts'
import { ask } from '../app/api.ts'

const { language, source, stress } = defineProps<{
  language: LanguageView
  voices: Voice[]
  source: number
  stress: Stress
}>()
/** Empty for a language that is left out. */
const voice = defineModel<string>({ required: true })
// Each preview starts eSpeak NG, so a long list asks only for the rows that have come into view.
const seen = useElementVisibility(useTemplateRef('row'), { once: true })

const preview = computedAsync(async () => {
  if (voice.value === '') return 'Its forms stay out of this transcription.'
  if (voice.value === copy) return 'Its forms keep their text and segments.'
  const choice = { source, language: language.id, voice: voice.value, stress }
  return seen.value ? ask('transcriptions.preview', choice).catch(messageOf) : ''
}, '')
</script>

<template>
  <tr ref="row">
    <th scope="row">{{ language.name }}</th>
    <td>
      <select v-model="voice" :aria-label="`Voice for ${language.name}`">
        <option value="">Leave out</option>
        <option :value="copy">Copy as it is</option>
        <optgroup label="Voices">
          <option v-for="{ id, name } in voices" :key="id" :value="id">{{ name }}</option>
        </optgroup>
      </select>
    </td>
    <td v-if="typeof preview === 'string'" class="soft examples">{{ preview }}</td>
    <td v-else class="examples">
      <span v-for="({ spelling, text, foreign }, index) in preview" :key="index" class="example">
        <span class="ipa soft">{{ spelling }}</span>
        <span v-if="text" class="ipa">/{{ text }}/</span>
        <span v-if="!text || foreign" class="tag warn">{{ text ? 'read as foreign' : 'unreadable' }}</span>
      </span>
    </td>
  </tr>
</template>

<style scoped>
th,
td {
  padding: 4px 12px 4px 0;
  border-top: 1px solid var(--line);
  font-weight: 500;
  text-align: left;
}

select {
  width: 180px;
}

.examples {
  width: 100%;
  font-weight: 400;
}

.example {
  display: inline-flex;
  align-items: baseline;
  gap: 5px;
  margin-right: 16px;
}

.ipa {
  font-size: 15px;
}
</style>
