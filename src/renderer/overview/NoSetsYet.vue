<script setup lang="ts">
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import { useCommands } from '../workspace/commands.ts'

/** Stands in for a screen that needs cognate sets, and leads to the step that the project lacks. The slot says why. */
defineProps<{ title: string }>()
const workspace = useWorkspace()
const { run } = useCommands()
</script>

<template>
  <EmptyState :title>
    <slot />
    {{
      workspace.firstScreen === 'cognates'
        ? 'Urform can suggest them from your wordlist.'
        : 'Import a table, or type them into the Lexicon.'
    }}
    <template #actions>
      <button v-if="workspace.firstScreen === 'cognates'" class="primary" @click="run('cognates.group')">
        Find cognates
      </button>
      <button v-else class="primary" @click="run('import')">Import…</button>
      <button @click="run('lexicon')">Go to the Lexicon</button>
    </template>
  </EmptyState>
</template>
