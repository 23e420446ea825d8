<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { computed } from 'vue'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'

const workspace = useWorkspace()
const messages = useMessages()
const conflict = computed(() => workspace.state?.conflict)

async function reopen(anyway: boolean): Promise<void> {
  await messages.attempt(() => ask('project.reopen', { anyway }))
  if (!anyway && conflict.value) messages.say('It is still open there.')
}
</script>

<template>
  <div
    v-if="workspace.state?.readOnly && (conflict || workspace.state.readOnly !== messages.current?.text)"
    class="notice warn"
  >
    <Lock />
    <p class="grow" role="status">{{ workspace.state.readOnly }}</p>
    <template v-if="conflict === 'elsewhere'">
      <button @click="reopen(false)">Check again</button>
      <button @click="reopen(true)">Open anyway</button>
    </template>
    <button v-else-if="conflict" @click="reopen(false)">Open the new version</button>
  </div>
</template>

<style scoped>
.notice {
  flex: none;
  padding-inline: 14px;
  border-radius: 0;
  overflow-wrap: anywhere;
}

button {
  flex: none;
}
</style>
