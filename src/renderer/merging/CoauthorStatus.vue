<script setup lang="ts">
import { GitCompareArrows } from '@lucide/vue'
import { counted } from '../../core/counted.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'

const workspace = useWorkspace()
// Counting checks each disagreement against the data, so it waits until an edit has been shown.
const waiting = useAnswer(() => ask('merge.countDisagreements'), { debounce: 300 })
</script>

<template>
  <button v-if="waiting" class="link waiting" @click="workspace.dialog = 'disagreements'">
    <GitCompareArrows />{{ counted(waiting, 'disagreement') }}
  </button>
  <button
    v-if="workspace.state?.author.name === ''"
    class="link prompt"
    title="Colleagues see it beside your changes"
    @click="workspace.dialog = 'author'"
  >
    Give your name…
  </button>
</template>

<style scoped>
button.link.waiting {
  color: var(--warn);
  font-weight: 600;
}

button.link.prompt {
  color: var(--ink-soft);
}
</style>
