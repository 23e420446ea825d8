<script setup lang="ts">
import { ref } from 'vue'
import type { EntryView } from '../../shared/entries/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import SourceField from '../bibliography/SourceField.vue'
import { useFinding } from '../finds/state.ts'
import { setName } from '../lexicon/cells.ts'
import SetPicker from '../lexicon/dialogs/SetPicker.vue'
import KeptColumns from '../lexicon/inspector/KeptColumns.vue'
import CommitField from '../typing/CommitField.vue'

const { entry } = defineProps<{ entry: EntryView }>()
const workspace = useWorkspace()
const finding = useFinding()
const isPicking = ref(false)

const change = (said: Partial<Record<'concept' | 'note' | 'source', string>>): Promise<unknown> =>
  workspace.edit({ kind: 'changeForm', form: entry.id, ...said })

function addTo(set: number | null): void {
  isPicking.value = false
  void workspace.edit({ kind: 'addMembers', forms: [entry.id], set })
}
</script>

<template>
  <div class="stack pane">
    <h2 class="ipa">{{ entry.text }}</h2>
    <ol v-if="entry.senses?.length" aria-label="Senses" :class="{ numbered: entry.senses.length > 1 }">
      <li v-for="({ partOfSpeech, gloss, definition }, index) in entry.senses" :key="index">
        <i v-if="partOfSpeech" class="soft">{{ `${partOfSpeech} ` }}</i>{{ gloss || definition }}
        <div v-if="gloss && definition && definition !== gloss" class="soft">{{ definition }}</div>
      </li>
    </ol>
    <p v-else-if="entry.gloss">{{ entry.gloss }}</p>
    <p v-for="set in entry.sets" :key="set.id">
      In <button class="link" @click="workspace.show('lexicon', set.id)">{{ setName(set) }}</button>
    </p>
    <div class="flex-row">
      <button
        v-if="entry.sets.length === 0"
        data-command="dictionary.findSet"
        @click="finding.search({ form: entry.id })"
      >
        Find its set
      </button>
      <button data-command="dictionary.addToSet" @click="isPicking = true">Add to a set…</button>
      <button
        v-if="entry.sets.length === 0"
        data-command="dictionary.delete"
        @click="workspace.edit({ kind: 'removeForms', forms: [entry.id] })"
      >
        Delete
      </button>
    </div>
    <div class="field-grid">
      <label for="entry-concept">Concept</label>
      <CommitField
        id="entry-concept"
        :value="entry.concept"
        :placeholder="entry.senses ? 'To compare it under Cognates' : entry.gloss"
        :store="(concept) => change({ concept })"
      />
      <label for="entry-note">Note</label>
      <CommitField id="entry-note" :value="entry.note" multiline :store="(note) => change({ note })" />
    </div>
    <SourceField label="Source" :value="entry.source" :store="(source) => change({ source })" />
    <KeptColumns :extra="entry.extra" open />
    <SetPicker
      v-if="isPicking"
      :title="`Add ${entry.text} to a set`"
      :except="entry.sets.map(({ id }) => id)"
      offer-new
      @pick="addTo"
      @close="isPicking = false"
    />
  </div>
</template>

<style scoped>
.pane {
  padding: 12px;
  overflow-wrap: anywhere;
}

h2 {
  font-size: 20px;
}

ol {
  list-style: none;
}

.numbered {
  padding-inline-start: 24px;
  list-style: decimal;
}
</style>
