<script setup lang="ts">
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'

const workspace = useWorkspace()
const messages = useMessages()

/** The list shows what the project has, so a refused choice is taken back. */
async function choose(event: Event): Promise<void> {
  const list = event.target as HTMLSelectElement
  await messages.attempt(() =>
    ask('lexicon.edit', { kind: 'chooseTranscription', transcription: Number(list.value) }),
  )
  list.value = String((await ask('app.state')).project?.transcription)
}
</script>

<template>
  <select
    :value="workspace.project?.transcription"
    aria-label="Transcription"
    title="The transcription that every screen shows"
    @change="choose"
  >
    <option v-for="{ id, name } in workspace.project?.transcriptions" :key="id" :value="id">
      {{ name }}
    </option>
  </select>
</template>

<style scoped>
select {
  max-width: 140px;
  font-weight: 600;
}
</style>
