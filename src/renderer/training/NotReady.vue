<script setup lang="ts">
import { ref } from 'vue'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import NoSetsYet from '../overview/NoSetsYet.vue'
import { useLab } from '../lab/state.ts'
import AddProtoButton from '../workspace/AddProtoButton.vue'

/** Says what the project lacks before a model can be trained or scored, and offers the way to it. */
const workspace = useWorkspace()
const lab = useLab()
const language = ref<number | null>(null)
</script>

<template>
  <NoSetsYet v-if="!workspace.project?.counts.sets" title="No cognate sets to learn from"
    >A model learns from your cognate sets.</NoSetsYet
  >

  <EmptyState v-else-if="!workspace.target" title="Which language do you want to reconstruct?">
    Add the ancestor of your languages, or choose it if it is already among them.
    <template #actions>
      <AddProtoButton />
      <select v-model="language" aria-label="Proto-language">
        <option :value="null" disabled>Choose a language</option>
        <option v-for="{ id, name } in workspace.project.languages" :key="id" :value="id">{{ name }}</option>
      </select>
      <button :disabled="language === null" @click="workspace.edit({ kind: 'setTarget', language })">
        Set as proto-language
      </button>
    </template>
  </EmptyState>

  <EmptyState v-else title="No protoforms to score against">
    The lab compares proposals with your own protoforms. In the {{ workspace.target.name }} column of the
    lexicon, type those that you are surest of. For first proposals, a model can learn from the reflexes
    alone.
    <template #actions>
      <button class="primary" @click="workspace.screen = 'lexicon'">Go to the lexicon</button>
      <button @click="lab.shown = false">Train without protoforms</button>
    </template>
  </EmptyState>
</template>
