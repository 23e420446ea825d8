<script setup lang="ts">
import { ref } from 'vue'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'

const workspace = useWorkspace()
const messages = useMessages()
const name = ref('')

function choose(event: Event): void {
  void workspace.edit({ kind: 'setTarget', language: Number((event.target as HTMLSelectElement).value) })
}
</script>

<template>
  <form
    class="stack tight"
    @submit.prevent="messages.attempt(() => ask('lexicon.edit', { kind: 'addTarget', name }))"
  >
    <h2>Name the proto-language</h2>
    <p class="soft">Assigning proto-sounds makes draft protoforms, and they need a language to belong to.</p>
    <div>
      <input v-model="name" class="grow" aria-label="Name of the proto-language" placeholder="Proto-…" />
      <button class="primary" :disabled="name.trim() === ''">Create</button>
      <select aria-label="An existing language" @change="choose">
        <option selected disabled>or choose one</option>
        <option v-for="language in workspace.daughters" :key="language.id" :value="language.id">
          {{ language.name }}
        </option>
      </select>
    </div>
  </form>
</template>

<style scoped>
form {
  padding: 12px 14px;
  border-bottom: 1px solid var(--line);
  background: var(--accent-wash);
}

div {
  display: flex;
  gap: 8px;
}

select {
  max-width: 130px;
}
</style>
