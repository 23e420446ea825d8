<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { useMessages } from '../app/messages.ts'
import RestoreOffer from '../backups/RestoreOffer.vue'

const messages = useMessages()
</script>

<template>
  <div v-if="messages.current?.kind === 'error'" class="notice bad">
    <CircleAlert />
    <p class="grow" role="alert">{{ messages.current.text }}</p>
    <RestoreOffer :message="messages.current.text" />
    <button @click="messages.dismiss">Dismiss</button>
  </div>
</template>

<style scoped>
.notice {
  flex: none;
  margin-top: auto;
  padding: 8px 8px 8px 14px;
  border-top: 1px solid var(--bad);
  border-radius: 0;
}

p {
  max-height: 25vh;
  overflow: auto;
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
