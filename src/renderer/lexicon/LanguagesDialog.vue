<script setup lang="ts">
import { ref } from 'vue'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const name = ref('')

async function add(): Promise<void> {
  if (await workspace.edit({ kind: 'addLanguage', name: name.value })) name.value = ''
}

function setTarget(event: Event): void {
  void workspace.edit({
    kind: 'setTarget',
    language: Number((event.target as HTMLSelectElement).value) || null,
  })
}
</script>

<template>
  <AppDialog title="Languages" @close="emit('close')">
    <form @submit.prevent="add">
      <input v-model="name" aria-label="New language" placeholder="Name of a new language" />
      <button :disabled="name.trim() === ''">Add language</button>
    </form>
    <label>
      Proto-language
      <select :value="workspace.target?.id ?? 0" @change="setTarget">
        <option :value="0">None</option>
        <option v-for="language in workspace.project?.languages" :key="language.id" :value="language.id">
          {{ language.name }}
        </option>
      </select>
    </label>
  </AppDialog>
</template>
