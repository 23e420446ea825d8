<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'

const workspace = useWorkspace()
const messages = useMessages()
</script>

<template>
  <p
    v-if="workspace.state?.readOnly && workspace.state.readOnly !== messages.current?.text"
    class="notice warn"
    role="status"
  >
    <Lock />{{ workspace.state.readOnly }}
  </p>
</template>

<style scoped>
.notice {
  flex: none;
  padding-inline: 14px;
  border-radius: 0;
  overflow-wrap: anywhere;
}
</style>
