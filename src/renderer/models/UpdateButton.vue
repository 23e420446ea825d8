<script setup lang="ts">
import { ask } from '../app/api.ts'
import { useCurrent } from '../app/current.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { counted } from '../shell/wording.ts'

/** Updates the current model, if it can be. With `whenDue`, it shows only once there are new protoforms. */
defineProps<{ whenDue?: boolean }>()
const workspace = useWorkspace()
const messages = useMessages()
const news = useCurrent(() => ask('models.news'))
</script>

<template>
  <button
    v-if="news !== null && (news > 0 || !whenDue)"
    :class="{ link: whenDue }"
    :disabled="workspace.job?.status === 'running'"
    title="Teaches the model your latest protoforms and edits. It is much faster than training anew."
    @click="messages.attempt(() => ask('models.update'))"
  >
    {{ news > 0 ? `Update with ${counted(news, 'new protoform')}` : 'Update' }}
  </button>
</template>
