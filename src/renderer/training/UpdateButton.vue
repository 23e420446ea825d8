<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useNews } from './news.ts'

/** Updates the current model. With `whenDue`, it shows only for new or corrected protoforms, and as a link. */
defineProps<{ whenDue?: boolean }>()
const workspace = useWorkspace()
const messages = useMessages()
const model = useNews()

const label = computed(() => {
  const { added = 0, changed = 0, outOfDate = null } = model.news ?? {}
  if (outOfDate || added + changed === 0) return null
  return `Update with ${counted(added + changed, changed === 0 ? 'new protoform' : added === 0 ? 'correction' : 'change')}`
})
</script>

<template>
  <button
    v-if="model.news && (label || !whenDue)"
    data-command="models.update"
    :class="{ link: whenDue }"
    :disabled="workspace.job?.status === 'running'"
    :title="
      model.news.brief
        ? 'Teaches the model your latest protoforms. It is much faster than training anew.'
        : 'Trains the model anew on your sets as they are now, with the same settings.'
    "
    @click="messages.attempt(() => ask('models.update'))"
  >
    {{ label ?? 'Update' }}
  </button>
</template>
